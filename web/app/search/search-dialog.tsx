import { useNavigate } from "@tanstack/react-router";
import { type KeyboardEvent, type ReactNode, useId, useState } from "react";
import { Input } from "../../components/forms/input.tsx";
import { Dialog } from "../../components/overlays/dialog.tsx";
import { keyed } from "../../components/ui/keyed.ts";
import { useSettled } from "../../components/ui/settled.ts";
import { type Target, useTargets, useTextTargets } from "./targets.ts";

const MOST_SHOWN = 10;
const PAUSE_MS = 150;

/** Every word must be there. Names that start with the text come first. */
function matching(targets: Target[], text: string): Target[] {
  const wanted = text.toLowerCase();
  const found = targets.filter(
    ({ kind, name, id }) =>
      id === text || wanted.split(/\s+/).every((word) => `${name} ${kind}`.toLowerCase().includes(word)),
  );
  const starts = ({ name }: Target): number =>
    Number(name.toLowerCase().replace(/^#/, "").startsWith(wanted.replace(/^#/, "")));
  return found.sort((a, b) => starts(b) - starts(a)).slice(0, MOST_SHOWN);
}

export function SearchDialog({ onClose }: { onClose(): void }): ReactNode {
  const navigate = useNavigate();
  const id = useId();
  const [typed, setTyped] = useState("");
  const [position, setPosition] = useState(0);
  const settled = useSettled(typed.trim(), PAUSE_MS);
  const [, number] = /^#?(\d{1,9})$/.exec(settled) ?? [];
  const targets = [
    ...matching(useTargets(number ? Number(number) : undefined), typed.trim()),
    ...useTextTargets(settled),
  ];
  const current = Math.min(position, targets.length - 1);

  function go(target: Target | undefined): void {
    if (!target) return;
    onClose();
    void navigate(target.link);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) setPosition((current + step + targets.length) % targets.length);
    else if (event.key === "Enter" && !event.nativeEvent.isComposing) go(targets[current]);
    else return;
    event.preventDefault();
  }

  return (
    <Dialog size="md" title="Search" onClose={onClose}>
      <Input
        autoFocus
        role="combobox"
        aria-label="Search"
        aria-expanded
        aria-controls={id}
        aria-activedescendant={current >= 0 ? `${id}-${current}` : undefined}
        placeholder="A page, a name, a run's number or a question"
        maxLength={200}
        value={typed}
        onValue={(text) => {
          setTyped(text);
          setPosition(0);
        }}
        onKeyDown={onKeyDown}
      />
      <div id={id} role="listbox" aria-label="Found" className="mt-2 flex flex-col">
        {keyed(targets).map(([index, target]) => (
          <button
            key={index}
            id={`${id}-${index}`}
            type="button"
            role="option"
            tabIndex={-1}
            aria-selected={index === current}
            onClick={() => go(target)}
            className="flex h-8 items-center justify-between gap-4 rounded-md px-2 text-left hover:bg-hover/60 aria-selected:bg-hover"
          >
            <bdi className="truncate">{target.name}</bdi>
            <span className="shrink-0 text-muted text-xs">{target.kind}</span>
          </button>
        ))}
      </div>
    </Dialog>
  );
}

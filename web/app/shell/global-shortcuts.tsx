import { useNavigate } from "@tanstack/react-router";
import { type ReactNode, useEffect, useState } from "react";
import { Dialog } from "../../components/overlays/dialog.tsx";
import { useShortcuts } from "../../components/ui/shortcuts.ts";
import { createStore } from "../../components/ui/store.ts";
import { useProject } from "../project.ts";
import { DESTINATIONS } from "./destinations.ts";

const SECOND_KEY_MS = 1500;
const helpOpen = createStore(false);

export function showShortcuts(): void {
  helpOpen.set(true);
}

export function GlobalShortcuts({ owner }: { owner: { current: Element | null } }): ReactNode {
  const { params } = useProject();
  const navigate = useNavigate();
  const [going, setGoing] = useState(false);
  useEffect(() => {
    if (!going) return;
    const timer = setTimeout(() => setGoing(false), SECOND_KEY_MS);
    return () => clearTimeout(timer);
  }, [going]);

  const places = DESTINATIONS.map(({ key, to }) => [
    key,
    (): void => {
      setGoing(false);
      void navigate({ to, params });
    },
  ]);
  const newRun = (): void => void navigate({ to: "/projects/$project/runs/new", params });
  useShortcuts(owner, going ? Object.fromEntries(places) : { g: () => setGoing(true), n: newRun, "?": showShortcuts });

  if (!helpOpen.useValue()) return null;
  return (
    <Dialog size="md" title="Keyboard shortcuts" onClose={() => helpOpen.set(false)}>
      <div className="grid gap-x-10 gap-y-6 sm:grid-cols-2">
        <Keys title="Go to" keys={DESTINATIONS.map(({ label, key }) => [label, `g ${key}`])} />
        <Keys title="On a page" keys={PAGE_KEYS} />
        <Keys title="On an open case" keys={CASE_KEYS} />
      </div>
    </Dialog>
  );
}

const PAGE_KEYS: [string, string][] = [
  ["Next row", "j"],
  ["Previous row", "k"],
  ["Open the row", "Enter"],
  ["Close", "Esc"],
  ["Search this page", "/"],
  ["Jump to anything", "Ctrl K"],
  ["New run", "n"],
  ["This list", "?"],
];

const CASE_KEYS: [string, string][] = [
  ["Overrule as passed", "p"],
  ["Overrule as failed", "f"],
  ["Accept into the baseline", "a"],
  ["Copy as a ticket", "c"],
];

function Keys({ title, keys }: { title: string; keys: [does: string, keys: string][] }): ReactNode {
  return (
    <div>
      <h3 className="mb-1 font-medium text-faint text-xs">{title}</h3>
      <dl>
        {keys.map(([does, sequence]) => (
          <div key={does} className="flex h-7 items-center justify-between">
            <dt>{does}</dt>
            <dd className="flex gap-1">
              {sequence.split(" ").map((key) => (
                <kbd key={key} className="min-w-5 rounded-sm border bg-subtle px-1 py-px text-center font-sans text-xs">
                  {key}
                </kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

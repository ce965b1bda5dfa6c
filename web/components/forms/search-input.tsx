import { Search } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { cx } from "../ui/class-names.ts";
import { useShortcuts } from "../ui/shortcuts.ts";
import { Input } from "./input.tsx";

const PAUSE_MS = 150;

interface SearchInputProps {
  label: string;
  value: string | undefined;
  /** Called once typing pauses, with `undefined` for no text. */
  onValue(value: string | undefined): void;
  className?: string;
}

/** `/` focuses it; Enter and Esc hand the keyboard back to the table. */
export function SearchInput({ label, value = "", onValue, className }: SearchInputProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState<string | null>(null);
  useShortcuts(input, { "/": () => input.current?.select() });

  const report = useEffectEvent((text: string) => onValue(text || undefined));
  useEffect(() => {
    if (typed === null) return;
    if (typed === value) return setTyped(null);
    const timer = setTimeout(() => report(typed), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed, value]);

  return (
    <div className={cx("relative w-full sm:w-60", className)}>
      <Search className="pointer-events-none absolute top-2.25 left-2.5 size-3.5 text-faint" />
      <Input
        ref={input}
        role="searchbox"
        aria-label={label}
        placeholder={label}
        maxLength={200}
        value={typed ?? value}
        onValue={setTyped}
        onKeyDown={(event) => ["Enter", "Escape"].includes(event.key) && event.currentTarget.blur()}
        className="px-8"
      />
      <kbd className="pointer-events-none absolute top-1.75 right-2 rounded-sm border px-1.25 font-sans text-faint text-xs max-sm:hidden">
        /
      </kbd>
    </div>
  );
}

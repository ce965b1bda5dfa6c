import type { ReactNode } from "react";
import { type UrlState, useUrlState } from "../../../../app/url-state.ts";
import { cx } from "../../../../components/ui/class-names.ts";
import { NO_FILTER } from "../result-filter.ts";

interface FilterButtonProps {
  label: string;
  filter: UrlState;
  tone: "pass" | "fail";
  children: ReactNode;
}

/** A count that shows its results. Pressed again, it shows them all. */
export function FilterButton({ label, filter, tone, children }: FilterButtonProps): ReactNode {
  const [url, setUrl] = useUrlState();
  const isChosen = Object.entries(filter).every(([key, value]) => url[key] === value);
  return (
    <button
      type="button"
      aria-label={label}
      aria-pressed={isChosen}
      onClick={() => setUrl({ ...NO_FILTER, ...(!isChosen && filter) })}
      className={cx(
        "h-7 w-full rounded-sm border border-transparent px-2 font-medium hover:border-line-strong aria-pressed:border-accent",
        tone === "pass" ? "bg-pass-soft text-pass" : "bg-fail-soft text-fail",
      )}
    >
      {children}
    </button>
  );
}

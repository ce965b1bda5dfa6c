import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { formatCount } from "../../../src/core/text.ts";
import { cx } from "./class-names.ts";
import { CopyButton } from "./copy-button.tsx";

/** Laying out megabytes of text freezes a tab, so the rest waits for a click. */
const SHOWN_AT_FIRST = 20_000;

function Clipped({ text }: { text: string }): ReactNode {
  const [whole, setWhole] = useState(false);
  if (whole || text.length <= SHOWN_AT_FIRST) return text;
  return (
    <>
      {text.slice(0, SHOWN_AT_FIRST)}…{" "}
      <button type="button" className="link font-sans" onClick={() => setWhole(true)}>
        Show all {formatCount(text.length)} characters
      </button>
    </>
  );
}

interface BlockProps {
  /** Always shown as text, never as markup. */
  text: string;
  /** Names the block for screen readers. */
  label: string;
  /** Shown in place of `text`, such as the same words with marks. */
  children?: ReactNode;
  className?: string;
}

/** Prose: a question, an answer, a passage. */
export function TextBlock({ text, label, className, children }: BlockProps): ReactNode {
  return (
    <div className="group relative min-w-0">
      <figure
        aria-label={label}
        dir="auto"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
        tabIndex={0}
        className={cx(
          "wrap-anywhere max-h-80 overflow-y-auto whitespace-pre-wrap rounded-md border bg-subtle py-2 pr-9 pl-3",
          className,
        )}
      >
        {children ?? (text === "" ? <span className="text-faint italic">Empty</span> : <Clipped text={text} />)}
      </figure>
      {text !== "" && (
        <CopyButton
          text={text}
          label={`Copy ${label}`}
          className="absolute top-1 right-1 focus-visible:opacity-100 group-hover:opacity-100 pointer-fine:opacity-0"
        />
      )}
    </div>
  );
}

/** Code: JSON, a command, a raw body. */
export function CodeBlock({ className, ...block }: BlockProps): ReactNode {
  return <TextBlock {...block} className={cx("font-mono text-xs/5 [font-variant-ligatures:none]", className)} />;
}

export function JsonBlock({ value, ...block }: Omit<BlockProps, "text"> & { value: unknown }): ReactNode {
  return <CodeBlock {...block} text={JSON.stringify(value, null, 2) ?? ""} />;
}

export function Code({ children }: { children: ReactNode }): ReactNode {
  return <code className="wrap-anywhere rounded-sm bg-hover px-1 py-px font-mono text-xs">{children}</code>;
}

interface DisclosureProps {
  summary: ReactNode;
  defaultOpen?: boolean;
  children: ReactNode;
}

export function Disclosure({ summary, defaultOpen = false, children }: DisclosureProps): ReactNode {
  const [open, setOpen] = useState(defaultOpen);
  return (
    <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)} className="min-w-0">
      <summary className="flex min-h-6 list-none items-center gap-1 rounded-sm font-medium text-muted hover:text-ink">
        <ChevronRight className={cx("size-3.5 transition-transform", open && "rotate-90")} />
        {summary}
      </summary>
      {open && <div className="mt-2 flex flex-col gap-3">{children}</div>}
    </details>
  );
}

/** Names and values in two columns. Entries without a value are left out. */
export function Facts({ facts }: { facts: [name: string, value: ReactNode][] }): ReactNode {
  return (
    <dl className="grid grid-cols-[fit-content(40%)_minmax(0,1fr)] gap-x-6 gap-y-1.5">
      {facts
        .filter(([, value]) => value !== null && value !== undefined && value !== false)
        .map(([name, value]) => (
          <div key={name} className="wrap-anywhere contents">
            <dt className="min-w-20 text-muted">{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

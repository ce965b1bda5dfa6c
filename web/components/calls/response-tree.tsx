import { ChevronRight, CornerDownRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Json } from "../../../src/core/json.ts";
import { formatPath } from "../../../src/core/paths/syntax.ts";
import { counted, formatCount, shortened } from "../../../src/core/text.ts";
import { cx } from "../ui/class-names.ts";

type Key = string | number;

/** Roughly how many rows are open at first, however large the response is. */
const OPEN_ROWS = 150;
const ROWS_AT_A_TIME = 50;
const SHOWN_CHARACTERS = 400;

interface Picking {
  /** A click on a value. Left out, the tree is only read. */
  onPick?: ((path: string) => void) | undefined;
  /** The path is to give a list, so a click inside one item stands for every item. */
  wantsList?: boolean | undefined;
  /** The path to highlight. */
  picked?: string | undefined;
}

/** A parsed response, in which a click on any value gives its path. */
export function ResponseTree({
  value,
  className,
  ...picking
}: Picking & { value: Json; className?: string }): ReactNode {
  const hasEntries = entriesOf(value).length > 0;
  return (
    <figure
      aria-label="Response tree"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
      tabIndex={0}
      className={cx(
        "relative max-h-112 min-w-0 overflow-auto rounded-md border bg-subtle p-1.5 font-mono text-xs/5 [font-variant-ligatures:none]",
        className,
      )}
    >
      {hasEntries ? (
        <Entries {...picking} value={value} keys={[]} rows={OPEN_ROWS} />
      ) : (
        <Row {...picking} value={value} keys={[]} />
      )}
    </figure>
  );
}

interface NodeProps extends Picking {
  value: Json;
  keys: Key[];
  /** How many rows it may open unasked. */
  rows: number;
}

function entriesOf(value: Json): [Key, Json][] {
  if (Array.isArray(value)) return [...value.entries()];
  return typeof value === "object" && value !== null ? Object.entries(value) : [];
}

function Entries({ value, keys, rows, ...picking }: NodeProps): ReactNode {
  const [count, setCount] = useState(ROWS_AT_A_TIME);
  const entries = entriesOf(value);
  const shown = entries.slice(0, count);
  const branches = shown.filter(([, item]) => typeof item === "object" && item !== null).length;
  const share = (rows - shown.length) / branches;
  return (
    <ul className={cx(keys.length > 0 && "ml-3 border-l pl-1")}>
      {shown.map(([key, item]) => (
        <Branch key={key} {...picking} value={item} keys={[...keys, key]} rows={share} />
      ))}
      {entries.length > count && (
        <li className="py-0.5 pl-7">
          <button type="button" className="link font-sans" onClick={() => setCount(count * 4)}>
            Show more ({formatCount(entries.length - count)} left)
          </button>
        </li>
      )}
    </ul>
  );
}

function Branch(props: NodeProps): ReactNode {
  const size = entriesOf(props.value).length;
  const [toggled, setToggled] = useState<boolean>();
  const open = size > 0 && (toggled ?? size <= props.rows);
  return (
    <li>
      <div className="flex items-start">
        {size > 0 ? (
          <button
            type="button"
            aria-expanded={open}
            aria-label={`Contents of ${formatPath(props.keys)}`}
            onClick={() => setToggled(!open)}
            className="grid size-6 shrink-0 place-items-center rounded-sm text-faint hover:text-ink"
          >
            <ChevronRight className={cx("size-3.5 transition-transform", open && "rotate-90")} />
          </button>
        ) : (
          <span className="w-6 shrink-0" />
        )}
        <Row {...props} />
      </div>
      {open && <Entries {...props} />}
    </li>
  );
}

function Row({ value, keys, onPick, picked, wantsList }: Omit<NodeProps, "rows">): ReactNode {
  const path = formatPath(keys);
  const everyItem = formatPath(keys.map((key) => (typeof key === "number" ? null : key)));
  const text = (
    <span
      className={cx(
        "wrap-anywhere min-w-0 grow px-1 py-0.5 text-left",
        keys.length > 0 ? "line-clamp-3" : "whitespace-pre-wrap",
      )}
    >
      {keys.length > 0 && <span className="text-muted">{keys.at(-1)}: </span>}
      <Summary value={value} />
    </span>
  );
  if (!onPick) return text;
  const onHover = "pointer-fine:opacity-0 group-focus-within:opacity-100 group-hover:opacity-100";
  const clicked = wantsList && !Array.isArray(value) ? everyItem : path;
  const isPicked = picked === path || picked === everyItem;
  return (
    <div
      className={cx("group flex min-w-32 grow items-start rounded-sm", isPicked ? "bg-accent-soft" : "hover:bg-hover")}
    >
      <button
        type="button"
        title={path}
        onClick={() => onPick(clicked)}
        className="flex min-w-0 grow items-start rounded-sm -outline-offset-1"
      >
        <span className="sr-only">Use {clicked} – </span>
        {text}
        <CornerDownRight className={cx("m-1.25 size-3.5 text-accent-ink", onHover)} />
      </button>
      {everyItem !== clicked && (
        <button
          type="button"
          aria-label={`Use ${everyItem}`}
          title={`From every item: ${everyItem}`}
          onClick={() => onPick(everyItem)}
          className={cx("h-6 shrink-0 rounded-sm px-1 text-accent-ink -outline-offset-1 hover:underline", onHover)}
        >
          [*]
        </button>
      )}
    </div>
  );
}

function Summary({ value }: { value: Json }): ReactNode {
  if (typeof value === "string") {
    return <bdi>"{shortened(value, SHOWN_CHARACTERS)}"</bdi>;
  }
  if (typeof value !== "object" || value === null) return <span className="text-accent-ink">{String(value)}</span>;
  const size = Array.isArray(value) ? counted(value.length, "item") : counted(Object.keys(value).length, "field");
  return <span className="font-sans text-faint">{size}</span>;
}

import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { flushSync } from "react-dom";
import { Button, IconButton } from "../ui/button.tsx";
import { keyed } from "../ui/keyed.ts";
import { usePlace } from "./form.tsx";

interface RowControls<Row> {
  /** Starts the accessible name of each of the row's controls: "Header 2". */
  label: string;
  position: number;
  change(changes: Partial<Row>): void;
}

interface RowsProps<Row> {
  /** The list's path in the request body, whose issues belong here. */
  name?: string;
  legend: string;
  /** One row, as a label starts: "Header". */
  noun: string;
  hint?: ReactNode;
  error?: string | undefined;
  limit?: number;
  /** The role that may add and remove rows. */
  needs?: "admin" | "member";
  blank: Row;
  value: Row[];
  onValue(rows: Row[]): void;
  children(row: Row, controls: RowControls<Row>): ReactNode;
}

function focusLastRow(list: Element | null): void {
  list?.querySelector<HTMLElement>("li:last-child input")?.focus();
}

/** A list that grows a row at a time, such as headers. */
export function Rows<Row>(props: RowsProps<Row>): ReactNode {
  const { name, legend, noun, hint, limit = Infinity, needs = "admin", blank, value: rows, onValue, children } = props;
  const issue = usePlace(name, legend);
  usePlace(name && `${name}[]`, noun);
  const error = issue ?? props.error;
  return (
    <fieldset className="flex min-w-0 flex-col gap-2">
      <legend className="mb-1 font-medium">{legend}</legend>
      {hint && <p className="-mt-0.5 text-faint text-xs">{hint}</p>}
      <ul className="flex flex-col gap-2 empty:hidden">
        {keyed(rows).map(([position, row]) => {
          const label = `${noun} ${position + 1}`;
          const change = (changes: Partial<Row>): void => onValue(rows.with(position, { ...row, ...changes }));
          return (
            <li key={position} className="flex items-start gap-1">
              <div className="flex min-w-0 grow flex-wrap items-center gap-2">
                {children(row, { label, position, change })}
              </div>
              <IconButton
                icon={X}
                label={`Remove ${label.toLowerCase()}`}
                needs={needs}
                onClick={() => onValue(rows.toSpliced(position, 1))}
              />
            </li>
          );
        })}
      </ul>
      {error && <p className="wrap-anywhere text-fail text-xs">{error}</p>}
      <Button
        size="sm"
        icon={Plus}
        needs={needs}
        disabledReason={rows.length < limit ? undefined : `There can be at most ${limit} of these.`}
        className="self-start"
        onClick={({ currentTarget }) => {
          flushSync(() => onValue([...rows, blank]));
          focusLastRow(currentTarget.parentElement);
        }}
      >
        Add {noun.toLowerCase()}
      </Button>
    </fieldset>
  );
}

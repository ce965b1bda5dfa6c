import { Paperclip } from "lucide-react";
import type { ReactNode } from "react";
import type { CaseRow } from "../../../../src/core/contracts/dataset.ts";
import { type CaseColumn, caseColumns, PREVIEW_SEPARATOR } from "../../../../src/core/datasets/columns/case-columns.ts";
import type { Field } from "../../../../src/core/datasets/columns/columns.ts";
import { formatCount } from "../../../../src/core/text.ts";
import { Checkbox } from "../../../components/forms/toggle.tsx";
import type { Column } from "../../../components/tables/table.tsx";
import { Chip } from "../../../components/ui/chip.tsx";
import { keyed } from "../../../components/ui/keyed.ts";
import type { DatasetView } from "../dataset-view.ts";
import { labelOf } from "../labels.ts";

export interface Selection {
  selected: string[];
  setSelected(ids: string[]): void;
}

const OTHER_WIDTH = 150;
const WIDTHS: Partial<Record<Field, number>> = {
  expected_output: 220,
  retrieval_context: 220,
  expected_tools: 220,
  checks: 260,
  tags: 170,
  critical: 84,
};
/** Past this many columns the table scrolls sideways, and the input needs a width of its own. */
const MOST_THAT_FIT = 6;

export function rowColumns(view: DatasetView, { selected, setSelected }: Selection): Column<CaseRow>[] {
  const { contents, readOnlyReason } = view;
  const shown = caseColumns(contents).filter(({ field }) => field !== "id" || contents.mapping.id);
  const main = shown.find(({ field }) => field === "input") ?? shown.find(({ field }) => field !== "id");
  const mainWidth = shown.length > MOST_THAT_FIT ? 260 : undefined;
  const select: Column<CaseRow> = {
    header: "Select",
    hideHeader: true,
    width: 42,
    cell: ({ id }) => (
      <Checkbox
        label={`Select ${id}`}
        hideLabel
        checked={selected.includes(id)}
        onChecked={(checked) => setSelected(checked ? [...selected, id] : selected.filter((other) => other !== id))}
      />
    ),
  };
  const position: Column<CaseRow> = {
    header: "#",
    align: "right",
    width: 32 + 8 * formatCount(contents.case_count).length,
    cell: (row) => <span className="text-faint">{formatCount(row.position)}</span>,
  };
  const values = shown.map(
    (column): Column<CaseRow> => ({
      id: `value ${column.name}`,
      header: labelOf(column),
      width: column === main ? mainWidth : ((column.field && WIDTHS[column.field]) ?? OTHER_WIDTH),
      hideBelow: column === main ? undefined : column.field === "expected_output" ? "sm" : "md",
      cell: (row) => <Cell column={column} text={column.field === "id" ? row.id : (row.previews[column.name] ?? "")} />,
    }),
  );
  return [...(readOnlyReason ? [] : [select]), position, ...values];
}

function Cell({ column: { field, type }, text }: { column: CaseColumn; text: string }): ReactNode {
  if (text === "") return <span className="text-faint">–</span>;
  if (field === "id") return <span className="font-mono text-muted text-xs">{text}</span>;
  if (field === "critical")
    return text === "true" ? <Chip tone="warn">Critical</Chip> : <span className="text-faint">No</span>;
  if (field !== "tags" && type !== "file") return <span className={field === "input" ? "" : "text-muted"}>{text}</span>;
  const items = text.split(PREVIEW_SEPARATOR);
  const room = type === "file" ? 1 : 2;
  return (
    <span className="flex items-center gap-1">
      {keyed(items.slice(0, room)).map(([key, item]) => (
        <Chip key={key} icon={type === "file" ? Paperclip : undefined} className="min-w-0 shrink">
          {item}
        </Chip>
      ))}
      {items.length > room && <span className="text-faint text-xs">+{items.length - room}</span>}
    </span>
  );
}

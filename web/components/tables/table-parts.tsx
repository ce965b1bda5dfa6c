import { ArrowDown, ArrowUp } from "lucide-react";
import type { KeyboardEvent, MouseEvent, ReactNode } from "react";
import { cx } from "../ui/class-names.ts";

export interface Column<Row> {
  /** Needed only where two headers could be alike. */
  id?: string;
  header: string;
  hideHeader?: boolean;
  cell(row: Row): ReactNode;
  /** In pixels. Columns without one share what is left. */
  width?: number;
  align?: "right";
  /** Left out while the table is narrower than 36rem (`sm`) or 56rem (`md`). */
  hideBelow?: "sm" | "md";
  sort?: { direction: "ascending" | "descending" | undefined; onToggle(): void };
}

const HIDDEN = { sm: "@max-xl:hidden", md: "@max-4xl:hidden" };

export function cellClasses<Row>(column: Column<Row>): string {
  return cx(
    "truncate px-3 text-left first:pl-4 last:pr-4",
    column.align === "right" && "text-right tabular-nums",
    column.hideBelow && HIDDEN[column.hideBelow],
  );
}

export function TableHead<Row>({ columns }: { columns: Column<Row>[] }): ReactNode {
  return (
    <thead className="sticky top-0 z-10 bg-subtle text-muted text-xs">
      <tr>
        {columns.map((column) => (
          <th
            key={column.id ?? column.header}
            scope="col"
            aria-sort={column.sort?.direction}
            style={{ width: column.width }}
            className={cx(cellClasses(column), "relative h-8 font-medium shadow-[inset_0_-1px_var(--color-line)]")}
          >
            {column.sort ? (
              <button
                type="button"
                title={`Sort by ${column.header}`}
                onClick={column.sort.onToggle}
                className="inline-flex h-6 max-w-full items-center gap-1 rounded-sm hover:text-ink"
              >
                <span className="truncate">{column.header}</span>
                {column.sort.direction === "ascending" && <ArrowUp className="size-3" />}
                {column.sort.direction === "descending" && <ArrowDown className="size-3" />}
              </button>
            ) : (
              <span className={cx(column.hideHeader && "sr-only")}>{column.header}</span>
            )}
          </th>
        ))}
      </tr>
    </thead>
  );
}

interface TableRowProps<Row> {
  columns: Column<Row>[];
  row: Row;
  index: number;
  current: boolean;
  /** One row of a table is in the tab order; j and k reach the others. */
  tabStop: boolean;
  onOpen: ((row: Row) => void) | undefined;
  cellClassName?: string;
}

export function TableRow<Row>(props: TableRowProps<Row>): ReactNode {
  const { columns, row, index, current, tabStop, onOpen, cellClassName } = props;

  function onClick({ target, currentTarget }: MouseEvent): void {
    // Clicks in a row's menu or dialog bubble here through their portal.
    if (!(target instanceof Element) || !currentTarget.contains(target)) return;
    if (!target.closest("a, button, input, select, label")) onOpen?.(row);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.target !== event.currentTarget) return;
    event.preventDefault();
    onOpen?.(row);
  }

  return (
    <tr
      data-row={index}
      aria-rowindex={index + 2}
      aria-current={current || undefined}
      tabIndex={onOpen && tabStop ? 0 : -1}
      onClick={onClick}
      onKeyDown={onKeyDown}
      className={cx(
        "scroll-mt-8 shadow-[inset_0_-1px_var(--color-line)] -outline-offset-2 last:shadow-none",
        onOpen && "cursor-pointer",
        current ? "bg-accent-soft" : onOpen && "hover:bg-subtle",
      )}
    >
      {columns.map((column) => (
        <td key={column.id ?? column.header} className={cx(cellClasses(column), "relative h-10", cellClassName)}>
          {column.cell(row)}
        </td>
      ))}
    </tr>
  );
}

/** The index of the row that holds the focus, or -1. */
export function focusedRow(table: Element | null): number {
  const row = document.activeElement?.closest<HTMLElement>("[data-row]");
  return row && table?.contains(row) ? Number(row.dataset.row) : -1;
}

export function focusRow(table: Element | null, index: number): boolean {
  const row = table?.querySelector<HTMLElement>(`[data-row="${index}"]`);
  row?.focus();
  return Boolean(row);
}

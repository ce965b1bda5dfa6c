import { type ReactNode, useRef } from "react";
import { cx } from "../ui/class-names.ts";
import { useShortcuts } from "../ui/shortcuts.ts";
import { type Column, focusedRow, focusRow, TableHead, TableRow } from "./table-parts.tsx";

export type { Column };

interface TableProps<Row> {
  label: string;
  columns: Column<Row>[];
  rows: readonly Row[];
  rowKey(row: Row): string;
  /** A click, or Enter on the focused row. */
  onOpen?(row: Row): void;
  /** The key of the row that is open. */
  current?: string | undefined;
  /** Shown instead of a table with no rows. */
  empty?: ReactNode;
  /** Off for all but the main table of a page, which j and k then move in. */
  shortcuts?: boolean;
  footer?: ReactNode;
  className?: string;
}

/**
 * For up to a few hundred rows; `VirtualTable` takes more. The server sorts, filters and pages, which leaves a table
 * library nothing to do.
 */
export function Table<Row>(props: TableProps<Row>): ReactNode {
  const { label, columns, rows, rowKey, onOpen, current, empty, shortcuts = true, footer, className } = props;
  const table = useRef<HTMLTableElement>(null);
  const move = (step: number) => (): void =>
    void focusRow(table.current, Math.max(0, focusedRow(table.current) + step));
  useShortcuts(table, shortcuts ? { j: move(1), k: move(-1) } : {});

  const frame = cx("@container shrink-0 overflow-x-auto rounded-lg border bg-surface", className);
  if (rows.length === 0 && empty) return <div className={frame}>{empty}</div>;
  return (
    <div className={frame}>
      <table ref={table} aria-label={label} className="w-full table-fixed">
        <TableHead columns={columns} />
        <tbody>
          {rows.map((row, index) => (
            <TableRow
              key={rowKey(row)}
              {...{ columns, row, index, onOpen }}
              current={rowKey(row) === current}
              tabStop={index === 0}
              cellClassName="py-1.5"
            />
          ))}
        </tbody>
      </table>
      {footer && <div className="flex justify-center border-t p-1.5">{footer}</div>}
    </div>
  );
}

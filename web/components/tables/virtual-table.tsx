import { useVirtualizer } from "@tanstack/react-virtual";
import { memo, type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { cx } from "../ui/class-names.ts";
import { useShortcuts } from "../ui/shortcuts.ts";
import { Skeleton } from "../ui/states.tsx";
import { type Column, cellClasses, focusedRow, focusRow, TableHead, TableRow } from "./table-parts.tsx";

const HEAD_HEIGHT = 32;
const FLEXIBLE_COLUMN_WIDTH = 140;
/** Firefox lays out nothing taller than about 17 million pixels. */
const MAX_HEIGHT = 16_000_000;

/** Scrolling then draws only the rows that come into view. */
const SteadyRow = memo(TableRow) as typeof TableRow;

interface VirtualTableProps<Row> {
  label: string;
  columns: Column<Row>[];
  count: number;
  /** `undefined` while that row is loading. */
  rowAt(index: number): Row | undefined;
  /** Says which rows are in view, so that they can be loaded. */
  onRange?(first: number, last: number): void;
  onOpen?(row: Row): void;
  /** Whether this row is open. While one is, j and k open its neighbours. */
  isCurrent?(row: Row): boolean;
  /** The index of an open row to scroll to. */
  linked?: number | undefined;
  /** A row's drawer is open, although a review may have taken the row out of this table. */
  isOpen?: boolean;
  rowHeight?: number;
  /** Must bound the height: the table scrolls inside it. */
  className: string;
}

/** Draws only the rows in view, each of one height, so that any number scroll alike and none jumps. */
export function VirtualTable<Row>(props: VirtualTableProps<Row>): ReactNode {
  const { label, columns, rowAt, onOpen, isCurrent, linked, rowHeight = 40, className } = props;
  const count = Math.min(props.count, Math.floor(MAX_HEIGHT / rowHeight));
  const frame = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count,
    getScrollElement: () => frame.current,
    estimateSize: () => rowHeight,
    paddingStart: HEAD_HEIGHT,
    overscan: 8,
  });
  const shown = virtualizer.getVirtualItems().map(({ index }) => ({ index, row: rowAt(index) }));
  const first = shown[0]?.index ?? 0;
  const last = shown.at(-1)?.index ?? -1;
  const reportRange = useEffectEvent((from: number, to: number) => props.onRange?.(from, to));
  useEffect(() => reportRange(first, Math.max(first, last)), [first, last]);

  const open = shown.find(({ row }) => row !== undefined && isCurrent?.(row))?.index;
  useEffect(() => {
    if (linked !== undefined) virtualizer.scrollToIndex(linked, { align: "center" });
  }, [linked, virtualizer]);
  // The table itself may lie below the fold.
  const hasArrived = useRef(false);
  useEffect(() => {
    if (hasArrived.current || linked === undefined || open !== linked) return;
    hasArrived.current = true;
    frame.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }, [linked, open]);

  const top = virtualizer.range?.startIndex ?? 0;
  const move = (step: number) => (): void => {
    const focused = focusedRow(frame.current);
    const from = focused >= 0 ? focused : open;
    const next = from === undefined ? top : from + step;
    const row = rowAt(next);
    if (focusRow(frame.current, next) && row !== undefined && (open !== undefined || props.isOpen)) onOpen?.(row);
  };
  useShortcuts(frame, { j: move(1), k: move(-1) });

  return (
    <div
      ref={frame}
      // Where no row takes the focus, the keyboard must still be able to scroll.
      tabIndex={onOpen ? undefined : 0}
      className={cx("@container overflow-auto rounded-lg border bg-surface [overflow-anchor:none]", className)}
    >
      <div
        style={{ height: HEAD_HEIGHT + count * rowHeight, ...leastWidths(columns) }}
        className="@4xl:min-w-(--wide) @xl:min-w-(--medium) min-w-(--narrow)"
      >
        <table aria-label={label} aria-rowcount={props.count + 1} className="w-full table-fixed">
          <TableHead columns={columns} />
          <tbody style={{ "--row-height": `${rowHeight}px` } as object}>
            <tr aria-hidden style={{ height: first * rowHeight }} />
            {shown.map(({ index, row }) =>
              row === undefined ? (
                <LoadingRow key={index} columns={columns} />
              ) : (
                <SteadyRow
                  key={index}
                  {...{ columns, row, index, onOpen }}
                  current={index === open}
                  tabStop={index === (open ?? top)}
                  cellClassName="h-(--row-height)"
                />
              ),
            )}
            <tr aria-hidden style={{ height: (count - last - 1) * rowHeight }} />
          </tbody>
        </table>
      </div>
    </div>
  );
}

/** What the columns that show at each size need. With less room, the table scrolls sideways. */
function leastWidths<Row>(columns: Column<Row>[]): Record<string, string> {
  function without(...hidden: Column<Row>["hideBelow"][]): string {
    const shown = columns.filter(({ hideBelow }) => !hidden.includes(hideBelow));
    return `${shown.reduce((sum, { width = FLEXIBLE_COLUMN_WIDTH }) => sum + width, 0)}px`;
  }
  return { "--narrow": without("sm", "md"), "--medium": without("md"), "--wide": without() };
}

function LoadingRow<Row>({ columns }: { columns: Column<Row>[] }): ReactNode {
  return (
    <tr aria-busy className="shadow-[inset_0_-1px_var(--color-line)]">
      {columns.map((column) => (
        <td key={column.id ?? column.header} className={cx(cellClasses(column), "h-(--row-height)")}>
          <Skeleton className="w-2/3 animate-none" />
        </td>
      ))}
    </tr>
  );
}

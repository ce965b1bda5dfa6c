import { tooLarge } from "../../../errors.ts";
import type { Json } from "../../../json.ts";
import { LIMITS } from "../../../limits.ts";
import { formatCount } from "../../../text.ts";
import type { GridRow } from "../header.ts";
import { columnOf, WIDEST_ROW } from "./sheet-rows.ts";
import type { Pause } from "./workbook.ts";
import type { ZipEntry } from "./zip.ts";

interface Merge {
  top: number;
  bottom: number;
  left: number;
  right: number;
  value?: Json;
}

const MERGE_TAG = /<(?:\w{1,20}:)?mergeCell\s{1,20}ref=["']([A-Z]{1,3})(\d{1,7}):([A-Z]{1,3})(\d{1,7})["']/g;
const LONGEST_TAG = 100;
const MOST_MERGES = LIMITS.cases;

/** A merged range keeps its value in its first cell alone. This tells each row of the ranges that reach it. */
export async function* withMerges(
  grid: AsyncIterable<GridRow[]>,
  sheet: ZipEntry,
  pause: Pause,
): AsyncGenerator<GridRow[]> {
  const waiting = (await mergesIn(sheet, pause)).sort((one, other) => other.top - one.top);
  if (waiting.length === 0) return yield* grid;
  let merges: (Merge | undefined)[] = [];
  const withItsMerges = (row: GridRow): GridRow => {
    merges = merges.map((merge) => (merge && merge.bottom >= row.number ? merge : undefined));
    while ((waiting.at(-1)?.top ?? Number.POSITIVE_INFINITY) <= row.number) {
      const range = waiting.pop() as Merge;
      const merge = { ...range, value: range.top === row.number ? row.cells[range.left] : undefined };
      const right = merge.value === undefined ? -1 : Math.min(range.right, WIDEST_ROW);
      for (let column = range.left; column <= right && !merges[column]; column += 1) merges[column] = merge;
    }
    return { ...row, merges };
  };
  for await (const rows of grid) yield rows.map(withItsMerges);
}

/** The ranges are listed after the last row. A search for their tags spares parsing the whole sheet twice. */
async function mergesIn(sheet: ZipEntry, pause: Pause): Promise<Merge[]> {
  const merges: Merge[] = [];
  const decoder = new TextDecoder();
  let rest = "";
  for (const bytes of sheet.read()) {
    const text = rest + decoder.decode(bytes, { stream: true });
    let searched = Math.max(text.length - LONGEST_TAG, 0);
    for (const { 0: tag, 1: left = "", 2: top, 3: right = "", 4: bottom, index } of text.matchAll(MERGE_TAG)) {
      merges.push({ top: Number(top), bottom: Number(bottom), left: columnOf(left), right: columnOf(right) });
      searched = Math.max(searched, index + tag.length);
    }
    rest = text.slice(searched);
    await pause();
    if (merges.length > MOST_MERGES) {
      const problem = `The sheet is over the limit of ${formatCount(MOST_MERGES)} merged ranges.`;
      throw tooLarge("workbook_too_large", `${problem} Unmerge its cells and fill them.`);
    }
  }
  return merges;
}

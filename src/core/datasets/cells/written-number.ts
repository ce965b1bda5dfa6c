import { losesDigits } from "../../exact-json.ts";
import { badCell } from "./cell-error.ts";

export interface NumberStyle {
  /** Stated by the user. */
  decimalMark?: "." | ",";
  /** The file's separator is that of places that write 1.234 for 1234. */
  pointMayGroup?: boolean;
}

const LONGEST_NUMBER = 400;
const WRITTEN_WITH = {
  ".": /^[+-]?(?:(?:\d+|[1-9]\d{0,2}(?:[, '’]\d{3})+)(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i,
  ",": /^[+-]?(?:(?:\d+|[1-9]\d{0,2}(?:[. '’]\d{3})+)(?:,\d*)?|,\d+)(?:e[+-]?\d+)?$/i,
};

/** Reads a number as people write it. One that a double cannot hold comes back as its digits. */
export function readNumber(cell: string, style: NumberStyle): number | string {
  const text = cell.normalize("NFKC").trim().replace("−", "-");
  const isPercent = text.endsWith("%");
  const written = isPercent ? text.slice(0, -1).trimEnd() : text;
  const marks = style.decimalMark ? [style.decimalMark] : ([".", ","] as const);
  const readings = marks
    .filter((mark) => written.length <= LONGEST_NUMBER && WRITTEN_WITH[mark].test(written))
    .map((mark) => plainDigits(written, mark));
  const [digits, other] = readings;
  if (digits === undefined) throw badCell(cell, "is not a number. Correct it, or make the column text.");
  if (other !== undefined && other !== digits && (written.includes(",") || style.pointMayGroup)) {
    throw badCell(cell, `could be ${digits} or ${other}. Say whether the decimal mark is "." or "," (decimal_mark).`);
  }
  if (losesDigits(digits)) return isPercent ? `${digits}%` : digits;
  return isPercent ? Number((Number(digits) / 100).toPrecision(15)) : Number(digits);
}

function plainDigits(written: string, decimalMark: "." | ","): string {
  const ungrouped = written.replace(decimalMark === "." ? /^\+|[, '’]/g : /^\+|[. '’]/g, "");
  return ungrouped.replace(",", ".");
}

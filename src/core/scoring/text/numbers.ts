// Commas count only as groups of thousands, Western or Indian: "3,50" is not a number.
const NUMBER = /^([+-]?)(\d*|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?:,\d{2})+,\d{3})(?:\.(\d*))?(?:e([+-]?\d{1,3}))?$/i;
const LONGEST_NUMBER = 400;

export interface ParsedNumber {
  value: number;
  /** Equal exactly when the numbers are, even past the 17 digits that `value` holds. */
  exact: string;
}

export function parseNumber(text: string): ParsedNumber | null {
  const trimmed = text.trim();
  const match = trimmed.length > LONGEST_NUMBER ? null : NUMBER.exec(trimmed.replace("−", "-"));
  if (!match) return null;
  const [, sign = "", grouped = "", fraction = "", exponent = "0"] = match;
  const digits = grouped.replaceAll(",", "") + fraction;
  const power = Number(exponent) - fraction.length;
  const value = Number(`${sign}${digits}e${power}`);
  if (!Number.isFinite(value)) return null;

  const unpadded = digits.replace(/^0+/, "");
  const significant = unpadded.replace(/0+$/, "");
  if (significant === "") return { value: 0, exact: "0" };
  return { value, exact: `${sign.replace("+", "")}${significant}e${power + unpadded.length - significant.length}` };
}

export function areWithin(a: ParsedNumber, b: ParsedNumber, tolerance: number): boolean {
  if (a.exact === b.exact) return true;
  // In binary, 1.1 − 1 is a little more than 0.1.
  const rounding = 4 * Number.EPSILON * Math.max(Math.abs(a.value), Math.abs(b.value));
  return tolerance > 0 && Math.abs(a.value - b.value) <= tolerance + rounding;
}

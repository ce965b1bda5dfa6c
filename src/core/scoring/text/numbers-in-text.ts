import { UNSPACED } from "./typography.ts";

/** An ordinary space may stand between two numbers, as in "iPhone 15 256 GB". These do not. */
const GROUPING_SPACE = /(?<=\d)[\u00a0\u2007\u2009\u202f](?=\d{3}(?!\d))/g;
/** Not in "[1,234]", which is a list. */
const GROUPED = /(?<![\d[]|\d[.,'])[1-9]\d{0,2}(?:(?:,\d\d){0,9},\d{3}|'\d{3})(?:[,']\d{3}){0,99}(?!\d|[,']\d)/g;

/** For use before `plainTypography`, which makes every space alike. */
export function withGroupingMarks(text: string): string {
  return text.replace(GROUPING_SPACE, "'");
}

/** One spelling for 1,000 and 1000, .5 and 0.5, -$5 and $-5, 71 % and 71%, and 09:30 and 9:30. */
export function plainNumbers(text: string): string {
  if (!/\d/.test(text)) return text;
  return text
    .replace(GROUPED, (number) => number.replace(/[,']/g, ""))
    .replace(/(?<=^|[\s(=$€£-])\.(?=\d)/g, "0.")
    .replace(/(?<=\d) (?=%)|(?<![\d:])0(?=\d:\d\d)/g, "")
    .replace(/(?<![\d\p{L}])-(\p{Sc})(?=\d)/gu, "$1-");
}

/** After a word or a number, as in COVID-19 and 10-30, a dash joins. */
const MINUS = String.raw`(?<!(?![${UNSPACED}])[\p{L}\p{N}\p{M})\]%°.!?+/-]|[\p{L}\d.!?]["'])-`;
const DIGITS = String.raw`\p{Nd}+`;
const NUMBER = new RegExp(
  [
    // A fraction or a time, unless it is part of a date or on the hour.
    String.raw`(?:${MINUS})?(?:(?<!/)\d{1,3}/\d{1,3}(?![\d/])|\d{1,2}:(?!00)\d\d(?!\d)`,
    // One comma between digits is a decimal mark, and several make a list.
    String.raw`|(?<!\d,|\[)\d+(?:\.\d{3}){0,9},\d+(?!\d|[,.]\d)`,
    String.raw`|${DIGITS}(?:\.${DIGITS}){0,99}(?:e[+-]?\d+(?!\p{L}))?)[⁻⁰¹²³⁴-⁹]*`,
  ].join(""),
  "gu",
);

/** Puts each number, with its sign, between control characters, so that a plain search cannot cut one. */
export function withNumbersMarked(text: string): string {
  // "$30.00" holds the number 30.
  return text.replace(NUMBER, (number) => `\x02${number.replace(/^(-?\d+)(\.00?)$|$/, "$1\x03$2")}`);
}

/** Words are matched too, so that the 12 of B12 is not taken for a number. */
const FREE_NUMBER = new RegExp(String.raw`[a-z][a-z\d]*|(${NUMBER.source})([a-z][a-z\d]*)?`, "gu");

/** The numbers of a text in lower case, each with its sign and any letters joined to it, and the text without them. */
export function splitAtNumbers(text: string): { numbers: string[]; rest: string } {
  const numbers: string[] = [];
  if (!/\p{Nd}/u.test(text)) return { numbers, rest: text };
  const rest = text.replace(FREE_NUMBER, (whole, number?: string) => {
    if (number === undefined) return whole;
    numbers.push(whole);
    return " ";
  });
  return { numbers, rest };
}

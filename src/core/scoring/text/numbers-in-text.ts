import { UNSPACED } from "./typography.ts";

/** As LaTeX writes them, too. */
const GROUP_MARK = String.raw`(?:\p{Zs}|\\[,; ]|\{,\}|&nbsp;|&thinsp;)`;
const SPACE_GROUPED = new RegExp(
  [
    // Not the end of a name, a time, a date or another number, as in "B12 500 mg".
    String.raw`(?<!\d|(?<!\b(?:[A-Z]{3}|R|kr))(?<=[a-zA-Z])|[a-zA-Z][-/]|\d[.,:/]|\d-\d\d?-|(?<!\d)\d{3}${GROUP_MARK})`,
    // Nor a model and its memory, as in "iPhone 15 256 GB", or the start of a telephone number.
    String.raw`[1-9]\d{0,2}(?! (?:128|256|512) ?[GM]B| 100 ?%)(?:${GROUP_MARK}\d{3}){1,99}(?!\d|${GROUP_MARK}\d{3}|-\d{4})`,
  ].join(""),
  "gu",
);
/** Not in "[1,234]", which is a list. */
const GROUPED = /(?<![\d[]|\d[.,'])[1-9]\d{0,2}(?:(?:,\d\d){0,9},\d{3}|'\d{3})(?:[,']\d{3}){0,99}(?!\d|[,']\d)/g;

/** Makes 1500 of 1 500. For use while a space can still be told from a tab or a line break, which part two numbers. */
export function withoutGroupingSpaces(text: string): string {
  return text.replace(SPACE_GROUPED, (number) => number.replace(/\D/g, ""));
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
    String.raw`(?:${MINUS})?(?:(?<!/)(?:\d{1,3} (?=[1-7]/[2-8]\b))?\d{1,3}/\d{1,3}(?![\d/])|\d{1,2}:(?!00)\d\d(?!\d)`,
    // One comma between digits is a decimal mark, and several make a list.
    String.raw`|(?<!\d,|\[)\d+(?:\.\d{3}){0,9},\d+(?!\d|[,.]\d)`,
    String.raw`|${DIGITS}(?:\.${DIGITS}){0,99}(?:e[+-]?\d+(?!\p{L}))?)[⁻⁰¹²³⁴-⁹]*(?:\^-?\d+)?`,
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

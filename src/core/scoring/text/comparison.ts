// The one way in which evaluators compare text. It forgives how a model formats text, never what it says.
import { tryParseExact } from "../../exact-json.ts";
import { canonicalJson } from "../../json.ts";
import { comparable } from "./case-folding.ts";
import { linkTargetsOf, withoutMarkdown } from "./markdown.ts";
import { plainNumbers, withNumbersMarked, withoutGroupingSpaces } from "./numbers-in-text.ts";
import { plainTypography } from "./typography.ts";

export interface TextRules {
  literal?: boolean;
  case_sensitive: boolean;
}

const HAS_WORD = /[\p{L}\p{N}]/u;

/** A text without its formatting. Its lines, case and numbers stay, for a pattern to match. */
export function plainText(text: string): string {
  return withoutMarkdown(plainTypography(text.replaceAll("\r\n", "\n"))).replace(/[ \t]{2,}|\t/g, " ");
}

/** Texts that differ only in their formatting have the same plain form. */
export function plainForm(text: string, caseSensitive: boolean): string {
  return folded(plainText(withoutGroupingSpaces(text)), caseSensitive);
}

/** The same with its Markdown, which may be code or an address. */
function markedUpForm(text: string, caseSensitive: boolean): string {
  return folded(plainTypography(withoutGroupingSpaces(text)), caseSensitive);
}

const DOUBTFUL_MARK =
  /`|~~|(?<!\d)\*|\*(?!\d)|\\(?=['"@.])|<\/?(?:[biu]|em|strong|code|mark|wbr|(?:a|span)(?: [^<>]{0,200})?)>/g;
const APOSTROPHE = /(?<=\p{L})`(?=(?:[tsdm]|re|ve|ll)\b)/gu;
const REFERENCE = /&(?:#(\d{1,5}|x[\da-f]{1,4})|(nbsp|amp|quot|apos|[lr]squo));|<br ?\/?>/gi;
const NAMED_CHARACTERS: Record<string, string> = { amp: "&", quot: '"', apos: "'", lsquo: "'", rsquo: "'" };

/** Also without the marks that may not be formatting, such as those in pass*word*. Too loose for a wanted text. */
function unmarkedForm(text: string, caseSensitive: boolean): string {
  const unescaped = text.replace(REFERENCE, (_, code?: string, name = "") =>
    code ? String.fromCodePoint(Number(`0${code}`)) : (NAMED_CHARACTERS[name.toLowerCase()] ?? " "),
  );
  const unmarked = unescaped.replace(APOSTROPHE, "'").replace(DOUBTFUL_MARK, "");
  return markedUpForm(unmarked, caseSensitive);
}

function folded(text: string, caseSensitive: boolean): string {
  const spaced = comparable(text, caseSensitive).replace(/\s{2,}|[^\S ]/g, " ");
  return plainNumbers(spaced.replace(/(?<=[a-z\d]) - /gi, "-"));
}

/** White space at the ends never counts. */
export function isSameText(text: string, wanted: string, { literal, case_sensitive }: TextRules): boolean {
  const written = (side: string): string => comparable(side.trim().replaceAll("\r\n", "\n"), case_sensitive);
  if (written(text) === written(wanted)) return true;
  if (literal || !hasLinksOf(text, wanted)) return false;
  const plain = plainForm(text, case_sensitive).trim();
  if (plain === "") return false;
  const isPlain = (spelling: string): boolean =>
    [plainForm, markedUpForm].some((form) => form(spelling, case_sensitive).trim() === plain);
  if (spellingsOf(wanted).some(isPlain)) return true;
  const json = jsonForm(written(wanted));
  return json !== null && json === jsonForm(written(withoutMarkdown(text)));
}

function hasLinksOf(text: string, wanted: string): boolean {
  const wantedTargets = linkTargetsOf(wanted);
  const targets = new Set(wantedTargets.length > 0 ? linkTargetsOf(text) : []);
  return wantedTargets.every((target) => targets.has(target));
}

/** A JSON list or object without its spacing and the order of its keys. */
function jsonForm(text: string): string | null {
  const value = /^[[{]/.test(text) ? tryParseExact(text) : undefined;
  return value === undefined ? null : canonicalJson(value);
}

/** Tells whether `text` holds a wanted text. A match never cuts a number or its sign: 130 does not hold 30. */
export function textFinder(text: string, { literal, case_sensitive }: TextRules): (wanted: string) => boolean {
  const written = once(() => comparable(text, case_sensitive));
  const plain = once(() => plainForm(text, case_sensitive));
  const markedPlain = once(() => withNumbersMarked(plain()));
  const withMarkup = once(() => withNumbersMarked(markedUpForm(text, case_sensitive)));
  const holds = (wanted: string): boolean => {
    const form = plainForm(wanted, case_sensitive);
    const isWritten = written().includes(comparable(wanted, case_sensitive));
    if (literal || !HAS_WORD.test(form)) return isWritten;
    const hasNumber = /\p{Nd}/u.test(form);
    if (isWritten && !hasNumber) return true;
    if (plain().includes(form) && hasLinksOf(text, wanted)) {
      return !hasNumber || markedPlain().includes(withNumbersMarked(form));
    }
    return withMarkup().includes(withNumbersMarked(markedUpForm(wanted, case_sensitive)));
  };
  return (wanted) => (literal ? [wanted] : spellingsOf(wanted)).some(holds);
}

/** For a forbidden text, which is found wherever `literal` would find it, and in any formatting besides. */
export function forbiddenTextFinder(text: string, { literal, case_sensitive }: TextRules): (value: string) => boolean {
  const [written, ...others] = [comparable, plainForm, unmarkedForm].map((form) => {
    const formed = once(() => form(text, case_sensitive));
    return (value: string): boolean => formed().includes(form(value, case_sensitive));
  });
  // To forbid "—" or "**" is to forbid that formatting, and not every hyphen.
  const isWorded = (value: string): boolean => HAS_WORD.test(plainText(value));
  return (value) =>
    written?.(value) ||
    (!literal && isWorded(value) && spellingsOf(value).some((spelling) => others.some((holds) => holds(spelling))));
}

/** In an answer, 12 500 may be one number or two. A list is stored without the spaces that models write. */
function spellingsOf(wanted: string): string[] {
  const list = wanted.startsWith("[") ? tryParseExact(wanted) : undefined;
  const lists = Array.isArray(list)
    ? [",", ", "].map((comma) => `[${list.map((item) => JSON.stringify(item)).join(comma)}]`)
    : [];
  const numbers = [" ", "\n"].map((space) => wanted.replace(/(?<=\d)\s(?=\d{3}(?!\d))/g, space));
  return [...new Set([wanted, ...numbers, ...lists])];
}

function once(compute: () => string): () => string {
  let value: string | undefined;
  return () => (value ??= compute());
}

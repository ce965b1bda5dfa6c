// Not a Markdown parser's job: to CommonMark, 2*3*4 and __init__ are emphasis, and "> 5" is a quotation.
import { UNSPACED } from "./typography.ts";

const MAY_HAVE_MARKUP = /[*_`\\•◦▪]|\]\(|<http|~~~|^[ \t]*[#>-]/m;

const CODE_BLOCK = /^[ \t]*(?:```|~~~)[^`~\n]{0,80}$\n?/m;
const CODE_SPAN = /(?<![`\\])(`{1,3})(?!`)([^`\n]+)\1(?!`)/g;
const LINK = /(?<![\w\]])!?\[([^[\]\n]+)\]\(((?:[a-z]+:|www\.|[./#]|[\w-]+[./])(?:[^()[\n]|\([^()\n]*\))*)\)/g;
const AUTOLINK = /<(https?:\/\/[^\s<>]+)>/g;
/** Before a number, ">" and "-" may be a comparison and a sign. */
const LINE_MARK = /^[ \t]*(?:>[ \t]+(?![-\d\p{Sc}])){0,5}(?:#{1,6}[ \t]+|[*•◦▪][ \t]+|-[ \t]+(?![\d\p{Sc}]))?/gmu;
const INLINE_MARK = new RegExp(String.raw`${CODE_SPAN.source}|\\[*_#$[\]|~>!\x60-]|(?<=\d)\\\.|\*+|_+|\n[ \t]*\n`, "g");

const WORD_CHARACTER = new RegExp(String.raw`(?![${UNSPACED}\p{sc=Hangul}])[\p{L}\p{N}\p{M}]`, "u");
const SPECIAL_NAME =
  /^__(?:(?:init|main|name|all|dict|class|file|str|repr|len|call|new|eq|proto)__|[a-z_]+__(?:\(|\.\w))/;

/** Apart, the pieces of a long text take many times its memory. */
const PIECES_KEPT_APART = 4_096;

/** The text that a reader of the Markdown sees. Code keeps its characters, and struck-out text its marks. */
export function withoutMarkdown(text: string): string {
  if (!MAY_HAVE_MARKUP.test(text)) return text;
  return text
    .split(CODE_BLOCK)
    .map((part, index) => (index % 2 === 1 ? part : proseOf(part)))
    .join("");
}

/** Where the text's links lead, which `withoutMarkdown` leaves out. */
export function linkTargetsOf(text: string): string[] {
  return text.includes("](") ? Array.from(text.matchAll(LINK), ([, , target = ""]) => target) : [];
}

function proseOf(markdown: string): string {
  return withoutInlineMarks(markdown.replace(LINE_MARK, "").replace(LINK, "$1").replace(AUTOLINK, "$1"));
}

/** A run of asterisks or underscores goes only as far as another one closes it in the same paragraph. */
function withoutInlineMarks(text: string): string {
  const pieces: string[] = [];
  let settled = "";
  let open: Record<string, number[]> = {};
  let end = 0;
  for (const { 0: mark, 2: code, index } of text.matchAll(INLINE_MARK)) {
    if (pieces.length > PIECES_KEPT_APART && Object.values(open).every(({ length }) => length === 0)) {
      settled += pieces.splice(0).join("");
    }
    pieces.push(text.slice(end, index));
    end = index + mark.length;
    const kind = mark.charAt(0);
    if (kind === "\n") open = {};
    if (kind !== "*" && kind !== "_") {
      pieces.push(code ?? (kind === "\\" ? mark.slice(1) : mark));
      continue;
    }
    const [before, after] = [text.slice(Math.max(index - 2, 0), index), text.slice(end, end + 2)];
    open[kind] ??= [];
    const openers = open[kind];
    const rest = canClose(mark, before, after) ? close(mark, openers, pieces) : mark;
    if (rest === mark && canOpen(mark, before, after) && !SPECIAL_NAME.test(text.slice(index, index + 40))) {
      openers.push(pieces.length);
    }
    pieces.push(rest);
  }
  return settled + pieces.join("") + text.slice(end);
}

/** Takes as many marks from the latest openers as `mark` has, and returns what is left of it. */
function close(mark: string, openers: number[], pieces: string[]): string {
  let rest = mark;
  for (let at = openers.at(-1); rest && at !== undefined; at = openers.at(-1)) {
    const opener = pieces[at] ?? "";
    pieces[at] = opener.slice(rest.length);
    rest = rest.slice(opener.length);
    if (pieces[at] === "") openers.pop();
  }
  return rest;
}

function canOpen(mark: string, before: string, after: string): boolean {
  const [previous, next] = [before.slice(-1), after.charAt(0)];
  if (mark.length > 3 || /^[\s,)\]/]?$/.test(next) || (mark.length === 1 && next === ".")) return false;
  // Bold may start inside a word, but x**2 is a power.
  if (mark === "**" && /^\p{L}{4}$/u.test(before + after)) return true;
  const isQuoted = previous === next && /["']/.test(next);
  return !isQuoted && !WORD_CHARACTER.test(previous) && !/[)\]/]/.test(previous);
}

function canClose(mark: string, before: string, after: string): boolean {
  return /\S$/.test(before) && (mark.startsWith("**") || !WORD_CHARACTER.test(after.charAt(0)));
}

import { UNSPACED } from "./typography.ts";

export interface Span {
  text: string;
  start: number;
  end: number;
}

type Granularity = "sentence" | "word";

const segmenters = new Map<Granularity, Intl.Segmenter>();
const WINDOW = 1_000;

/** Some engines copy the whole input for each segment, so a long text goes through in windows. */
function* segmentsOf(text: string, granularity: Granularity): Generator<{ start: number; end: number }> {
  // One locale, so that a server and a browser split alike. The rules cover every script.
  const segmenter = segmenters.get(granularity) ?? new Intl.Segmenter("en", { granularity });
  segmenters.set(granularity, segmenter);
  let start = 0;
  let size = WINDOW;
  while (start < text.length) {
    const offset = start;
    const isLast = offset + size >= text.length;
    for (const { index, segment } of segmenter.segment(text.slice(offset, offset + size))) {
      const end = index + segment.length;
      // The window's edge is not a boundary, and it may have made a false one just before it.
      if (!isLast && end > size - WINDOW / 10) break;
      yield { start, end: offset + end };
      start = offset + end;
      if (end > WINDOW) break;
    }
    size = start === offset ? size * 2 : WINDOW;
  }
}

const HAS_CONTENT = /[\p{L}\p{N}]/u;
const LIST_NUMBER = /^[#*\s]*\d{1,3}[.)] +$/;
const abbreviation = (forms: string): RegExp => new RegExp(String.raw`(?:^|[\s(*_"“])(?:${forms})\.[^\S\r\n]$`, "u");
/** These never end a sentence. */
const TITLE = abbreviation(
  "Mrs?|Ms|Mx|Dr|Prof|Rev|Hon|Gen|Sen|Rep|Gov|Capt|Lt|Col|Sgt|Mt|vs|cf|[Ee]\\.g|[Ii]\\.e|[Aa]pprox|Fig",
);
/** These stand before a number. */
const LABEL = abbreviation(
  "Nos?|Nr|[Vv]ol|[Aa]rt|[Ss]ec|[Cc]h|[Ee]q|pp?|ca|ext|Jan|Feb|Mar|Apr|Ju[nl]|Aug|Sept?|Oct|Nov|Dec",
);
/** These may end one, and the next word decides. A lone capital is an initial, unless it is what was chosen. */
const SHORT_FORM = abbreviation(
  String.raw`(?:\p{L}{1,2}\.){1,4}\p{L}|(?<!(?:is|was|[Oo]ption|[Pp]lan|[Vv]itamin|:)\s)\p{Lu}|St|Inc|Ltd|Corp|Co|Jr|Sr|Ave|Dept`,
);
const SENTENCE_OPENER = new RegExp(
  `^(?:${`The|An?|I|Its?|He|She|We|You|They|This|That|These|Those|There|Then|His|Her|Our|Your|Their|My|But|And|So|Yet|If|In|On|At
    |For|As|To|By|When|What|Where|Which|Who|Why|How|However|Also|After|Before|Please|Yes|No|Not|Do|Does|Is|Are|Can|Most|Many
    |Some|All|Each|Other|Call|Let|See|Thanks?`.replace(/\s/g, "")})[\\s,'’]`,
);

function endsInAbbreviation(piece: string, next: string): boolean {
  const end = piece.slice(-24);
  if (TITLE.test(end) || (LABEL.test(end) && /^\d/.test(next))) return true;
  return SHORT_FORM.test(end) && !SENTENCE_OPENER.test(next);
}

/** List numbers and abbreviations such as "Dr." and "U.S." stay with their sentence. Rules and other bare marks are left out. */
export function sentencesOf(text: string): Span[] {
  const sentences: Span[] = [];
  let start = 0;
  for (const segment of segmentsOf(text, "sentence")) {
    const piece = text.slice(segment.start, segment.end);
    const leadsOn = LIST_NUMBER.test(piece) || endsInAbbreviation(piece, text.slice(segment.end, segment.end + 12));
    if (leadsOn && segment.end < text.length) continue;
    const whole = text.slice(start, segment.end);
    const trimmed = whole.trim();
    const from = segment.end - whole.trimStart().length;
    if (HAS_CONTENT.test(trimmed)) sentences.push({ text: trimmed, start: from, end: from + trimmed.length });
    start = segment.end;
  }
  // An answer of symbols alone, such as "✓", still says something.
  const whole = text.trim();
  if (sentences.length > 0 || !whole) return sentences;
  return [{ text: whole, start: text.indexOf(whole), end: text.trimEnd().length }];
}

/** Also in scripts that are written without spaces. */
export function* wordsOf(text: string): Generator<string> {
  for (const { start, end } of segmentsOf(text, "word")) {
    const word = text.slice(start, end);
    if (HAS_CONTENT.test(word)) yield word;
  }
}

const HAS_UNSPACED = new RegExp(`[${UNSPACED}]`, "u");
const BETWEEN_WORDS = /[\s—…]+|--+|\.{3}|[,;](?=\p{L})/u;

/** As a writer counts: "well-known", "U.S." and an address are one word each, and a list's numbers are none. */
export function countWords(text: string): number {
  let count = 0;
  for (const chunk of text.replace(/^[ \t]*\d{1,3}[.)] (?=\S)/gm, "").split(BETWEEN_WORDS)) {
    count += HAS_UNSPACED.test(chunk) ? [...wordsOf(chunk)].length : Number(HAS_CONTENT.test(chunk));
  }
  return count;
}

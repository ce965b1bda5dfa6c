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
const ABBREVIATION = /(?:^|[\s(])(?:Mr|Mrs|Ms|Dr|Prof|St|vs|e\.g|i\.e|approx|Fig)\. $/;

/** List numbers and titles such as "Dr." stay with their sentence. Rules and other bare marks are left out. */
export function sentencesOf(text: string): Span[] {
  const sentences: Span[] = [];
  let start = 0;
  for (const segment of segmentsOf(text, "sentence")) {
    const piece = text.slice(segment.start, segment.end);
    const leadsOn = LIST_NUMBER.test(piece) || ABBREVIATION.test(piece.slice(-12));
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

import type { SourceDocument } from "../contracts/drafting.ts";
import { countWords, sentencesOf } from "../scoring/text/segments.ts";
import { shortened } from "../text.ts";

/** A stretch of one document that is short enough for one question. */
export type Passage = {
  document: string;
  /** `null` in a document that has no pages. */
  page: number | null;
  heading: string | null;
  text: string;
};

export const PAGE_BREAK = "\f";
/** The first that yields enough passages is used. With the last, each sentence stands alone. */
const PASSAGE_LENGTHS = [1000, 400, 150, 0];
const LONGEST_SENTENCE = 2000;
const LEAST_WORDS = 5;
/** A line of a table of contents or an index. */
const DOT_LEADER = /(?:\. ?){6}[ \divx,]{1,12}$/;
const HEADING = /^#{1,6} +(\S.*)$/;

/** A line that the writer's editor or the page's width ended, and not a list's item or a table's row. */
const WRAPPED = /(?<!\|[^\n]{0,200})\n(?![ \t]*(?:[-*•–]|\d{1,3}[.)]) |[^\n]{0,200}\|)/g;

interface Section extends Omit<Passage, "text"> {
  sentences: string[];
}

/** At least `wanted` passages, if the documents hold that many. Text that is repeated word for word is taken once. */
export function passagesOf(documents: SourceDocument[], wanted: number): Passage[] {
  const sections = documents.flatMap(sectionsOf);
  let passages: Passage[] = [];
  for (const length of PASSAGE_LENGTHS) {
    const seen = new Set<string>();
    const isNew = ({ text }: Passage): boolean => seen.size < seen.add(text.toLowerCase()).size;
    const found = sections
      .flatMap(({ sentences, ...place }) => packed(sentences, length).map((text) => ({ ...place, text })))
      .filter((passage) => countWords(passage.text.slice(0, 200)) >= LEAST_WORDS && isNew(passage));
    if (found.length > passages.length) passages = found;
    if (passages.length >= wanted) break;
  }
  return passages;
}

function sectionsOf({ name, text }: SourceDocument): Section[] {
  const pages = text.replace(/\r\n?/g, "\n").split(PAGE_BREAK);
  const sections: Section[] = [];
  let heading: string | null = null;
  for (const [index, content] of pages.entries()) {
    const page = pages.length > 1 ? index + 1 : null;
    let section: Section | null = null;
    for (const paragraph of paragraphsOf(content)) {
      const title = HEADING.exec(paragraph)?.[1];
      if (title) {
        heading = shortened(title, 200);
        section = null;
        continue;
      }
      if (!section) {
        section = { document: name, page, heading, sentences: [] };
        sections.push(section);
      }
      for (const sentence of sentencesIn(paragraph)) section.sentences.push(sentence);
    }
  }
  return sections;
}

function paragraphsOf(page: string): string[] {
  const lines = page.split("\n").filter((line) => !DOT_LEADER.test(line));
  return lines
    .join("\n")
    .split(/\n[ \t]*\n\s*/)
    .map((paragraph) => paragraph.trim())
    .filter(Boolean);
}

/** Each with the space or line break that follows it. */
function sentencesIn(paragraph: string): string[] {
  const text = paragraph.replace(WRAPPED, " ").replace(/[^\S\n]+/g, " ");
  const spans = sentencesOf(text);
  const piece = new RegExp(`.{1,${LONGEST_SENTENCE}}(?:\\s|$)|.{${LONGEST_SENTENCE}}`, "gsu");
  return spans.flatMap(({ start }, at) => {
    const next = spans[at + 1];
    const sentence = next ? text.slice(start, next.start) : `${text.slice(start)}\n`;
    return sentence.length > LONGEST_SENTENCE ? (sentence.match(piece) ?? []) : sentence;
  });
}

/** In parts of about equal length, so that the last is no scrap. */
function packed(sentences: string[], length: number): string[] {
  const total = sentences.reduce((sum, sentence) => sum + sentence.length, 0);
  const share = total / Math.ceil(total / length);
  const parts: string[] = [];
  let part = "";
  for (const sentence of sentences) {
    if (part && part.length + sentence.length / 2 > share) {
      parts.push(part.trim());
      part = "";
    }
    part += sentence;
  }
  return [...parts, part.trim()];
}

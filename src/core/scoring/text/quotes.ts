import { comparable } from "./case-folding.ts";

/** Forgives what a judge changes in copying: case, spacing, emphasis, and the style of quotation marks and dashes. */
function plain(text: string): string {
  return comparable(text.normalize("NFKC"), false)
    .replace(/[*`\p{Cf}]/gu, "")
    .replace(/["'\p{Pi}\p{Pf}„‚]/gu, "'")
    .replace(/[\p{Pd}−]/gu, "-")
    .replace(/\s+/g, " ");
}

const EDGE = new Set(" '.,;:!?。、「」।؟،");

function withoutEdges(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && EDGE.has(text.charAt(start))) start += 1;
  while (end > start && EDGE.has(text.charAt(end - 1))) end -= 1;
  return text.slice(start, end);
}

const DIGIT = /\d/;

/** Where the first occurrence ends that does not cut a number: "30 days" is not in "130 days". */
function endOfOccurrence(source: string, part: string, from: number): number {
  const splitsNumber = (at: number): boolean => DIGIT.test(source.charAt(at - 1)) && DIGIT.test(source.charAt(at));
  for (let at = source.indexOf(part, from); at >= 0; at = source.indexOf(part, at + part.length)) {
    if (!splitsNumber(at) && !splitsNumber(at + part.length)) return at + part.length;
  }
  return -1;
}

function holdsInOrder(source: string, parts: string[]): boolean {
  let from = 0;
  return parts.every((part) => {
    from = endOfOccurrence(source, part, from);
    return from >= 0;
  });
}

/** Gives the index of the first source that holds a quote, or `null`. An ellipsis stands for left-out text. */
export function quoteFinder(sources: string[]): (quote: string) => number | null {
  const plainSources = sources.map(plain);
  return (quote) => {
    const parts = plain(quote).split("...").map(withoutEdges).filter(Boolean);
    if (!parts.some((part) => /[\p{L}\p{N}\p{S}]/u.test(part))) return null;
    const index = plainSources.findIndex((source) => holdsInOrder(source, parts));
    return index < 0 ? null : index;
  };
}

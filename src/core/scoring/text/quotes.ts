import { plainForm } from "./comparison.ts";
import { linkTargetsOf } from "./markdown.ts";
import { withNumbersMarked } from "./numbers-in-text.ts";

/** A judge that copies also swaps double quotation marks for single ones, and takes half of a pair of marks. */
function plain(text: string): string {
  return plainForm(text, false)
    .replaceAll('"', "'")
    .replace(/`|(?<!\d)\*|\*(?!\d)/g, "");
}

const EDGE = new Set(" '.,;:!?。、「」।؟،");

function withoutEdges(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && EDGE.has(text.charAt(start))) start += 1;
  while (end > start && EDGE.has(text.charAt(end - 1))) end -= 1;
  return text.slice(start, end);
}

function holdsInOrder(source: string, parts: string[]): boolean {
  let from = 0;
  return parts.every((part) => {
    const at = source.indexOf(part, from);
    from = at + part.length;
    return at >= 0;
  });
}

/** Gives the index of the first source that holds a quote, or `null`. An ellipsis stands for left-out text. */
export function quoteFinder(sources: string[]): (quote: string) => number | null {
  // A quote may be of a link's address, which the plain form leaves out.
  const plainSources = sources.map((source) => withNumbersMarked(plain([source, ...linkTargetsOf(source)].join("\n"))));
  return (quote) => {
    const parts = plain(quote).split("...").map(withoutEdges).filter(Boolean).map(withNumbersMarked);
    if (!parts.some((part) => /[\p{L}\p{N}\p{S}]/u.test(part))) return null;
    const index = plainSources.findIndex((source) => holdsInOrder(source, parts));
    return index < 0 ? null : index;
  };
}

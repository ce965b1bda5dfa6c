import { isPlaceholder, type Segment } from "./placeholders.ts";

const SMART_QUOTE = /[“”„‟]/;
const ENDS_A_STRING = /\s*(?:[:,}\]]|$)/y;

/**
 * Straightens the quotes that open and close a JSON template's strings, as a word processor curls them.
 * A pair inside a string is the author's text, and stays.
 */
export function straightenQuotes(segments: Segment[]): Segment[] {
  let inString = false;
  let openPairs = 0;

  function straighten(token: string, couldClose: () => boolean): string {
    const isSmart = token.length === 1 && SMART_QUOTE.test(token);
    if (!inString) {
      inString = isSmart || token === '"';
      openPairs = 0;
      return inString ? '"' : token.replace("\u00a0", " ");
    }
    if (token === '"' || (isSmart && openPairs === 0 && couldClose())) {
      inString = false;
      return '"';
    }
    if (isSmart) openPairs = openPairs > 0 ? 0 : Number(token !== "”");
    return token;
  }

  return segments.map((segment, index) => {
    if (isPlaceholder(segment)) return segment;
    return segment.replace(/\\.|["“”„‟\u00a0]/gs, (token, offset: number) =>
      straighten(token, () => {
        ENDS_A_STRING.lastIndex = offset + 1;
        const next = ENDS_A_STRING.exec(segment)?.[0];
        // The end of a segment is the end of the template only if no placeholder follows.
        return next !== undefined && (next.trim() !== "" || index === segments.length - 1);
      }),
    );
  });
}

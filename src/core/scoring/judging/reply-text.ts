import { parseJson } from "../../json.ts";

const REASONING_TAG = /<(\/?)(?:think|thinking|thought|reasoning)>|\[(\/?)think\]/gi;

/** Drops what a model thought aloud, since its drafts hold scores that it went on to reject. */
export function withoutReasoning(reply: string): string {
  // In a reply that is all JSON, such a tag is only being quoted.
  if (parseJson(reply) !== undefined) return reply.trim();
  let kept = "";
  let from = 0;
  let thinking = false;
  for (const tag of reply.matchAll(REASONING_TAG)) {
    if (!thinking && isQuoted(reply, tag.index)) continue;
    const closes = (tag[1] ?? tag[2]) === "/";
    // Some chat templates open the block themselves, so the reply has only its end.
    if (!thinking) kept = closes ? "" : `${kept}${reply.slice(from, tag.index)}\n`;
    thinking = !closes;
    from = tag.index + tag[0].length;
  }
  return (thinking ? kept : kept + reply.slice(from)).trim();
}

const LONGEST_QUOTATION = 300;

/** An answer can hold such a tag, and a judge that quotes it must not lose its own verdict. */
function isQuoted(reply: string, at: number): boolean {
  const before =
    reply
      .slice(Math.max(0, at - LONGEST_QUOTATION), at)
      .split("\n")
      .at(-1) ?? "";
  const after = reply.slice(at, at + LONGEST_QUOTATION).split("\n")[0] ?? "";
  const isInside = (mark: string): boolean => before.split(mark).length % 2 === 0 && after.includes(mark);
  return isInside('"') || isInside("`") || (/“[^“”]*$/.test(before) && after.includes("”"));
}

const WORD_CHARACTER = /[\p{L}\p{N}]/u;

/** Marks inside a word are not emphasis: `final_score` and `2*3` stay. */
export function withoutEmphasis(text: string): string {
  return text.replace(/[*_`]+/g, (marks, at: number) => {
    const isInside = WORD_CHARACTER.test(text.charAt(at - 1)) && WORD_CHARACTER.test(text.charAt(at + marks.length));
    return isInside ? marks : "";
  });
}

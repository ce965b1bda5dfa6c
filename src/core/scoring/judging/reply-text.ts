import { isJsonObject, type Json, type JsonObject, parseJson } from "../../json.ts";

const REASONING_TAG = /<(\/?)(?:think|thinking|thought|reasoning)>|\[(\/?)think\]/gi;

/** Drops what a model thought aloud, since its drafts hold scores that it went on to reject. */
export function withoutReasoning(reply: string): string {
  // In a reply that is all JSON, such a tag is only being quoted.
  if (parseJson(reply) !== undefined) return reply.trim();
  let kept = "";
  let from = 0;
  let thinking = false;
  for (const tag of reply.matchAll(REASONING_TAG)) {
    const closes = (tag[1] ?? tag[2]) === "/";
    // Some chat templates open the block themselves, so the reply has only its end.
    if (!thinking) kept = closes ? "" : `${kept}${reply.slice(from, tag.index)}\n`;
    thinking = !closes;
    from = tag.index + tag[0].length;
  }
  return (thinking ? kept : kept + reply.slice(from)).trim();
}

const WORD_CHARACTER = /[\p{L}\p{N}]/u;

/** Marks inside a word are not emphasis: `final_score` and `2*3` stay. */
export function withoutEmphasis(text: string): string {
  return text.replace(/[*_`]+/g, (marks, at: number) => {
    const isInside = WORD_CHARACTER.test(text.charAt(at - 1)) && WORD_CHARACTER.test(text.charAt(at + marks.length));
    return isInside ? marks : "";
  });
}

/** Parts a reply into its outermost JSON objects, fenced or not, and the prose around them. */
export function splitJson(text: string): { objects: JsonObject[]; prose: string } {
  const objects: JsonObject[] = [];
  const opening = /\{\s*"/g;
  let prose = "";
  let from = 0;
  for (let open = opening.exec(text); open; open = opening.exec(text)) {
    prose += `${text.slice(from, open.index)}\n`;
    from = endOfObject(text, open.index);
    const value = parseJson(text.slice(open.index, from));
    if (isJsonObject(value)) objects.push(value);
    opening.lastIndex = from;
  }
  return { objects, prose: (prose + text.slice(from)).replace(/^ *```[a-z]*\r?$/gim, "").trim() };
}

function endOfObject(text: string, start: number): number {
  let depth = 0;
  let inString = false;
  for (let at = start; at < text.length; at += 1) {
    const character = text[at];
    if (inString && character === "\\") at += 1;
    else if (character === '"') inString = !inString;
    else if (!inString && character === "{") depth += 1;
    else if (!inString && character === "}" && --depth === 0) return at + 1;
  }
  return text.length;
}

/** The value of the first of `names` that the object has, in any letter case. */
export function fieldOf(object: JsonObject, names: string[]): Json | undefined {
  const byName = new Map(Object.entries(object).map(([key, value]) => [key.toLowerCase(), value]));
  return names.map((name) => byName.get(name)).find((value) => value !== undefined);
}

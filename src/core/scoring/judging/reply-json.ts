import { jsonrepair } from "jsonrepair";
import { asText, isJsonObject, type Json, type JsonObject, parseJson } from "../../json.ts";

export interface SplitReply {
  /** The outermost objects, fenced or not. Their keys are in lower case, with `_` between words. */
  objects: JsonObject[];
  /** What began as an object, but was cut off, gave a key twice or is past repair. */
  broken: string[];
  prose: string;
}

/** Repair backtracks, and no verdict is this long. */
const MOST_REPAIRED_CHARACTERS = 50_000;

export function splitJson(text: string): SplitReply {
  const reply: SplitReply = { objects: [], broken: [], prose: "" };
  const opening = /\{\s*(?:["'“‘]|\w{1,40} ?:)/g;
  let from = 0;
  for (let open = opening.exec(text); open; open = opening.exec(text)) {
    reply.prose += `${text.slice(from, open.index)}\n`;
    const { end, isWhole } = scanObject(text, open.index);
    const source = text.slice(open.index, end);
    const json = parseJson(source) !== undefined ? source : isWhole && repaired(source);
    const value = json ? withPlainKeys(json) : undefined;
    if (isJsonObject(value)) reply.objects.push(value);
    else reply.broken.push(source);
    from = end;
    opening.lastIndex = end;
  }
  return { ...reply, prose: (reply.prose + text.slice(from)).replace(/^ *```[a-z]*\r?$/gim, "").trim() };
}

/** Whether a broken object may have been a verdict, which could differ from the one that can be read. */
export function hidesVerdict({ broken }: SplitReply, keys: string[]): boolean {
  const key = new RegExp(`\\b(?:${keys.join("|")})["'”’]? ?(?::|$)`, "i");
  return broken.some((source) => key.test(source));
}

const VERDICT_IN_PROSE = /\b(verdict|score)\W{0,2}:([^\n]{1,200})/gi;

/** Whether the rest of the reply gives another value than `taken` does, for any of `keys`. */
export function contradicts({ objects, prose }: SplitReply, taken: JsonObject, keys: string[]): boolean {
  const differs = (other: JsonObject): boolean =>
    keys.some(
      (key) => key in other && asText(other[key] ?? null).toLowerCase() !== asText(taken[key] ?? null).toLowerCase(),
    );
  const wordsOf = (text: string): string =>
    ` ${
      text
        .toLowerCase()
        .match(/\p{L}+|\d+(?:\.\d+)?/gu)
        ?.join(" ") ?? ""
    } `;
  const inProse = [...prose.matchAll(VERDICT_IN_PROSE)].some(([, key = "", said = ""]) => {
    const value = taken[key.toLowerCase()];
    return value !== undefined && wordsOf(said).trim() !== "" && !wordsOf(said).includes(wordsOf(asText(value)));
  });
  return inProse || objects.some(differs);
}

/** The values of those of `names` that the object has. */
export function fieldsOf(object: JsonObject, names: string[]): Json[] {
  return names.map((name) => object[name]).filter((value) => value !== undefined);
}

const CLOSERS: Record<string, string> = { "{": "}", "[": "]" };
const QUOTES: Record<string, string> = { '"': '"', "'": "'", "“": "”", "‘": "’" };
const AFTER_STRING = /\s*[,:}\]]|\s+\/[/*]/y;
// Repair would read `[...]`, `[,]` or a comment in brackets as an empty list, and `0,9` or `-` as 0.
const CHANGED_BY_REPAIR = /\.\.\.|…|\d,\d|\[\s*[,/]|: ?-(?!\d)/y;

/** An object is whole if the model itself closed every bracket: repair would close them for it. */
function scanObject(text: string, start: number): { end: number; isWhole: boolean } {
  const isAt = (pattern: RegExp, at: number): boolean => {
    pattern.lastIndex = at;
    return pattern.test(text);
  };
  const awaited: string[] = [];
  let quote: string | undefined;
  let isWhole = true;
  for (let at = start; at < text.length; at += 1) {
    const character = text.charAt(at);
    if (quote) {
      if (character === "\\") at += 1;
      // Any other quotation mark is one that the model forgot to escape.
      else if (character === quote && isAt(AFTER_STRING, at + 1)) quote = undefined;
    } else if (character === "}" || character === "]") {
      if (awaited.pop() !== character) return { end: at + 1, isWhole: false };
      if (awaited.length === 0) return { end: at + 1, isWhole };
    } else {
      const closer = CLOSERS[character];
      if (closer) awaited.push(closer);
      if (!/\w/.test(text.charAt(at - 1))) quote = QUOTES[character];
      if (isAt(CHANGED_BY_REPAIR, at)) isWhole = false;
    }
  }
  return { end: text.length, isWhole: false };
}

function repaired(source: string): string | null {
  try {
    return source.length <= MOST_REPAIRED_CHARACTERS ? jsonrepair(source) : null;
  } catch {
    return null;
  }
}

const STRING_OR_KEY = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?/g;

/** `undefined` if an object gives a key twice, where parsing would keep the last without a word. */
function withPlainKeys(json: string): Json | undefined {
  let written = 0;
  const value = parseJson(
    json.replace(STRING_OR_KEY, (whole, key: string, colon?: string) => {
      if (!colon) return whole;
      written += 1;
      return `${key.toLowerCase().replace(/[ -]/g, "_")}:`;
    }),
  );
  let kept = 0;
  for (const pending = [value]; pending.length > 0; ) {
    const next = pending.pop();
    if (typeof next !== "object" || next === null) continue;
    for (const child of Object.values(next)) pending.push(child);
    if (!Array.isArray(next)) kept += Object.keys(next).length;
  }
  return kept === written ? value : undefined;
}

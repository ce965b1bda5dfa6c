import { fieldOf, type Value } from "../exact-json.ts";
import { findsEmptyList, select } from "../paths/select.ts";
import type { Path, Step } from "../paths/syntax.ts";

/** A body, read in one format. */
export interface Reading {
  /** The body as it came, which `re:` paths search. */
  body: string;
  root: Value;
  stream?: JoinedReply;
  /** Where a path looks if the root has no match: in each event, and then in the answer's structured data. */
  fallbacks?: Value[];
}

/** What a reply says, whatever its format. */
export interface JoinedReply {
  dialect: string;
  /** `content`, `events`, and `reasoning`, `tool_calls`, `sources`, `usage` and `model` where the reply has them. */
  fields: Value;
  refusal: boolean;
  /** The model stopped at its limit of tokens. */
  cutOff: boolean;
  /** How much of the body had arrived when the first text of the answer did. */
  firstTextOffset: number | null;
}

/** `undefined` is no match. */
export function readPath(reading: Reading, path: Path): Value | undefined {
  if ("steps" in path) {
    const found = select(rootFor(reading, path.steps), path.steps);
    return found === undefined ? inFallbacks(reading, path.steps).at(-1) : found;
  }
  // A stream's text is split over its events, so the joined text is searched before the raw body.
  const content = fieldOf(reading.stream?.fields, "content");
  const inContent = typeof content === "string" ? path.pattern.first(content) : null;
  return (inContent ?? path.pattern.first(reading.body))?.capture;
}

export function inFallbacks({ fallbacks = [] }: Reading, steps: Step[]): Value[] {
  return fallbacks.map((root) => select(root, steps) ?? null).filter((found) => found !== null);
}

/** Like `readPath`, but a list that is there and has nothing to take gives an empty list. */
export function readList(reading: Reading, path: Path): Value[] | undefined {
  const value = readPath(reading, path) ?? undefined;
  if (value !== undefined) return [value].flat(Number.POSITIVE_INFINITY as 1).filter((item) => item !== null);
  if (!("steps" in path)) return undefined;
  const roots = [rootFor(reading, path.steps), ...(reading.fallbacks ?? [])];
  return roots.some((root) => findsEmptyList(root, path.steps)) ? [] : undefined;
}

/** NDJSON stays a list, and a path that starts with a joined field's name reads that field. */
function rootFor({ root, stream }: Reading, [first]: Step[]): Value {
  const joined = first?.kind === "field" && stream && fieldOf(stream.fields, first.name) !== undefined;
  return joined ? stream.fields : root;
}

export function excerpt(text: string, length = 300): string {
  const line = text
    .slice(0, 4 * length)
    .replace(/\s+/g, " ")
    .trim();
  return line.length > length || text.length > 4 * length ? `${line.slice(0, length).toWellFormed()}…` : line;
}

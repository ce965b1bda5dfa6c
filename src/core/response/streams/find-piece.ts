import { isFields, type Value } from "../../exact-json.ts";
import { formatPath } from "../../paths/syntax.ts";

const SAMPLED_EVENTS = 200;
const MAX_DEPTH = 4;
const NOT_TEXT =
  /(?:^|_|-)(?:u?u?id|ts|at)$|Id$|At$|type|kind|event|role|stat(?:us|e)|model|time|date|reason|think|thought|tool|error|url|seq|hash|obfusc/;

/** In a stream of no known dialect, the paths of the fields that may hold the pieces of its text, likeliest first. */
export function piecePaths(events: Value[]): string[] {
  const fields = new Map<string, string[]>();
  const visit = (value: Value, keys: (string | number)[]): void => {
    if (typeof value === "string") {
      const path = formatPath(["events", null, ...keys]);
      if (keys.length > 0) fields.set(path, [...(fields.get(path) ?? []), value]);
    } else if (keys.length < MAX_DEPTH && Array.isArray(value)) {
      for (const [index, item] of value.slice(0, 3).entries()) visit(item, [...keys, index]);
    } else if (keys.length < MAX_DEPTH && isFields(value)) {
      for (const [key, item] of Object.entries(value).slice(0, 50))
        if (!NOT_TEXT.test(key)) visit(item, [...keys, key]);
    }
  };
  for (const event of events.slice(0, SAMPLED_EVENTS)) visit(event, []);
  // Text changes from event to event, and has spaces, which ids and labels lack.
  const likelihood = (texts: string[]): number => new Set(texts).size * (texts.some((text) => /\s/.test(text)) ? 3 : 1);
  return [...fields]
    .filter(([, texts]) => new Set(texts).size > 1 || (texts.length === 1 && fields.size === 1))
    .sort(([, a], [, b]) => likelihood(b) - likelihood(a))
    .slice(0, 3)
    .map(([path]) => path);
}

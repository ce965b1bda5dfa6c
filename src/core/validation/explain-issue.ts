import { closest, distance } from "fastest-levenshtein";
import type * as z from "zod";

type RawIssue<Code> = Extract<z.core.$ZodRawIssue, { code: Code }>;

const QUOTED_LENGTH = 100;
const KEYS_NAMED = 10;
const CHOICES_LISTED = 8;
const TYPO_DISTANCE = 3;

const KINDS: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "keys with values",
  record: "keys with values",
};

/** Says how to put a value right. It never quotes the value, which may be a secret. Undefined keeps zod's words. */
export function explainIssue(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case "invalid_type":
      return wrongKind(issue);
    case "invalid_union":
      return wrongKindForAll(issue);
    case "invalid_value":
      return wrongChoice(issue);
    case "unrecognized_keys":
      return unknownKeys(issue);
    case "too_small":
      return outOfRange(issue.origin, issue.inclusive === false ? "more than" : "at least", issue.minimum);
    case "too_big":
      return outOfRange(issue.origin, issue.inclusive === false ? "less than" : "at most", issue.maximum);
    default:
      return undefined;
  }
}

function wrongKind({ expected, input, inst }: RawIssue<"invalid_type">): string | undefined {
  if (input === undefined) return "This is required.";
  if (!KINDS[expected]) return undefined;
  if (expected === "string" && typeof input !== "object") return "Give text: put it in quotes.";
  if (expected === "array") return `Give a list, such as [${exampleOf((inst as z.ZodArray | undefined)?.element)}].`;
  const isBare = typeof input === "string" && (expected === "number" || expected === "boolean");
  return `Give ${KINDS[expected]}${isBare ? ", with no quotes or other words" : ""}.`;
}

function wrongKindForAll({ errors, input }: RawIssue<"invalid_union">): string | undefined {
  if (input === undefined) return "This is required.";
  const kinds = errors.flatMap(([first]) => (first?.code === "invalid_type" && KINDS[first.expected]) || []);
  return kinds.length > 0 ? `Give ${[...new Set(kinds)].join(", or ")}.` : undefined;
}

function exampleOf(item: unknown): string {
  const keys = keysOf(item).slice(0, 2);
  return keys.length > 0 ? `{ ${keys.map((key) => `${key}: …`).join(", ")} }` : "…, …";
}

function wrongChoice({ values, input }: RawIssue<"invalid_value">): string {
  const choices = values.map(String);
  const typed = typeof input === "string" ? input.slice(0, QUOTED_LENGTH).toLowerCase() : "";
  const nearest = closest(typed, choices);
  const isTypo = choices.length > CHOICES_LISTED && distance(typed, nearest) <= TYPO_DISTANCE;
  return isTypo ? `This is not a choice. Did you mean "${nearest}"?` : `Choose one of: ${choices.join(", ")}.`;
}

function unknownKeys({ keys, inst }: RawIssue<"unrecognized_keys">): string {
  const known = keysOf(inst);
  const describe = (written: string): string => {
    const key = written.slice(0, QUOTED_LENGTH);
    return `Unknown key "${key}".${known.length > 0 ? ` Did you mean "${closest(key.toLowerCase(), known)}"?` : ""}`;
  };
  return keys.slice(0, KEYS_NAMED).map(describe).join(" ");
}

function outOfRange(origin: string, bound: string, limit: number | bigint): string | undefined {
  const amount = `${bound} ${limit.toLocaleString("en-US")}`;
  const plural = limit === 1 ? "" : "s";
  if (origin === "string") return `Give ${amount} character${plural}.`;
  if (origin === "array") return `Give ${amount} item${plural}.`;
  return origin === "number" || origin === "int" ? `Give a number that is ${amount}.` : undefined;
}

function keysOf(schema: unknown): string[] {
  return Object.keys((schema as z.ZodObject | undefined)?.shape ?? {});
}

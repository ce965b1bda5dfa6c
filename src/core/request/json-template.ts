import { type AppError, invalid, messageOf } from "../errors.ts";
import { assertShallow } from "../json.ts";
import { isPlaceholder, type Segment } from "./placeholders.ts";
import { straightenQuotes } from "./smart-quotes.ts";
import { type Encoder, plainText, type Template } from "./template.ts";

const asJsonValue: Encoder = (value) => JSON.stringify(value);
const asStringPart: Encoder = (value) => JSON.stringify(plainText(value)).slice(1, -1);

/** The template is kept as written, so its numbers keep their digits. Throws `body_not_json`. */
export function jsonTemplate(written: Segment[]): Template {
  const segments = syntaxError(written) === null ? written : straightenQuotes(written);
  const problem = syntaxError(segments);
  if (problem !== null) throw notJson(segments, problem);

  const parts: Template = segments.map((segment) =>
    isPlaceholder(segment) ? { placeholder: segment, encode: asStringPart } : segment,
  );
  for (const { index, opensAt } of placeholderPlaces(segments)) {
    const [before, slot, after] = [parts[index - 1], parts[index], parts[index + 1]];
    if (typeof before !== "string" || typeof slot !== "object" || typeof after !== "string") continue;
    const isWholeValue = opensAt === "here" && /^"(?!\s*:)/.test(after);
    if (!isWholeValue) continue;
    parts[index - 1] = before.slice(0, -1);
    parts[index] = { placeholder: slot.placeholder, encode: asJsonValue };
    parts[index + 1] = after.slice(1);
  }
  return parts;
}

interface Place {
  index: number;
  /** Where the string around the placeholder began: with its first character, earlier, or not at all. */
  opensAt: "here" | "earlier" | null;
}

function placeholderPlaces(segments: Segment[]): Place[] {
  const places: Place[] = [];
  let opensAt: Place["opensAt"] = null;
  for (const [index, segment] of segments.entries()) {
    if (isPlaceholder(segment)) {
      places.push({ index, opensAt });
      opensAt &&= "earlier";
      continue;
    }
    for (const token of segment.matchAll(/\\.|"/gs)) {
      if (token[0] !== '"') continue;
      if (opensAt) opensAt = null;
      else opensAt = token.index === segment.length - 1 ? "here" : "earlier";
    }
  }
  return places;
}

/** A placeholder's stand-in has its length, so that the parser's positions fit the template. */
function syntaxError(segments: Segment[]): string | null {
  const sample = segments.map((segment) =>
    isPlaceholder(segment) ? `<<${segment.source.replace(/["\\\t]/g, "_")}>>` : segment,
  );
  try {
    assertShallow(JSON.parse(sample.join("")), "The body");
    return null;
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return messageOf(error).replaceAll("<<", "{{").replaceAll(">>", "}}");
  }
}

function notJson(segments: Segment[], problem: string): AppError {
  const bare = segments[placeholderPlaces(segments).find(({ opensAt }) => opensAt === null)?.index ?? -1];
  const advice = isPlaceholder(bare)
    ? `Put {{${bare.source}}} in quotes: a number or list still arrives as one.`
    : `Look for a missing comma or quote (${problem}).`;
  return invalid(
    "body_not_json",
    `The template is not valid JSON. ${advice} If it is not meant as JSON, set another Content-Type.`,
  );
}

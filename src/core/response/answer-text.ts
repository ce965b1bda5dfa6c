import { fieldOf, textOf, type Value } from "../exact-json.ts";
import type { Path } from "../paths/syntax.ts";
import { joinTexts } from "./join-texts.ts";
import type { Reading } from "./reading.ts";
import { repeatedWhole } from "./streams/text-parts.ts";

const TEXT_BLOCKS: unknown[] = ["text", "output_text"];

/** The text of what an answer path found, or `null` for a list or object that is scored as JSON. */
export function answerText(value: Value, reading: Reading, path: Path | undefined): string | null {
  if (!Array.isArray(value)) return fieldOf(value, "type") === "text" ? blockText(value) : scalarText(value);
  const items = value.flat(2 as 1).filter((item) => item !== null);
  if (items.length === 0) return null;
  if (isOverEvents(reading, path) && items.every((item) => scalarText(item) !== null)) {
    const pieces = items.map(textOf).filter((piece) => piece !== "");
    return repeatedWhole(pieces) ?? pieces.join("");
  }
  if (items.every((item) => typeof item === "string")) return joinTexts(items);
  const blocks = items.filter((item) => TEXT_BLOCKS.includes(fieldOf(item, "type"))).map(blockText);
  const isMessage = items.every((item) => typeof fieldOf(item, "type") === "string");
  return isMessage && blocks.length > 0 && blocks.every((block) => block !== null) ? joinTexts(blocks) : null;
}

/** The thoughts among a message's content blocks. */
export function thoughtsIn(value: Value): string[] {
  return [value].flat().flatMap((block) => {
    const type = fieldOf(block, "type");
    if (type !== "thinking" && type !== "reasoning") return [];
    return [fieldOf(block, type) ?? block].flat().map((part) => scalarText(part) ?? blockText(part) ?? "");
  });
}

function scalarText(value: Value): string | null {
  const text = textOf(value);
  return typeof value === "string" || !/^[[{]/.test(text) ? text : null;
}

function blockText(block: Value): string | null {
  const text = fieldOf(block, "text");
  // OpenAI's Assistants put it one level further down.
  const inner = fieldOf(text, "value") ?? text;
  return typeof inner === "string" ? inner : null;
}

/** What a path finds across a stream's events are pieces of one text. */
function isOverEvents({ stream }: Reading, path: Path | undefined): boolean {
  if (!stream || !path || !("steps" in path)) return false;
  const [first, second] = path.steps;
  const fork = first?.kind === "field" && first.name === "events" ? second : first;
  return fork !== undefined && fork.kind !== "field" && fork.kind !== "index";
}

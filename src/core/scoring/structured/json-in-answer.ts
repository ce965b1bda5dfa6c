import { toJson, tryParseExact } from "../../exact-json.ts";
import type { Json } from "../../json.ts";

/** The answer as JSON or, unless `literal`, its one Markdown code block. `undefined` if it is neither. */
export function jsonIn(answer: string, literal = false): Json | undefined {
  const parts = literal ? [] : answer.split("```");
  const whole = tryParseExact(answer.trim());
  const value = whole === undefined && parts.length === 3 ? tryParseExact(withoutLanguage(parts[1] ?? "")) : whole;
  return value === undefined ? undefined : toJson(value);
}

function withoutLanguage(block: string): string {
  return block.replace(/^json[5c]?/i, "").trim();
}

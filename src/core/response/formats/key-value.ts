import { invalid } from "../../errors.ts";
import type { Reading } from "../reading.ts";

export const KEY_VALUE_LINE = /^[ \t]*([\p{L}\p{N}_][\p{L}\p{N}_ .-]{0,99})(?:=|:(?!\/\/))(.*)$/su;

/** Values are text. A line with no key continues the value above it, and a repeated key keeps its last value. */
export function readKeyValue(body: string): Reading {
  const fields = new Map<string, string[]>();
  let current: string[] = [];
  for (const line of body.split(/\r\n?|\n/)) {
    const [, key, value = ""] = KEY_VALUE_LINE.exec(line) ?? [];
    if (key === undefined) {
      current.push(line);
    } else {
      current = [value];
      fields.set(key.trim(), current);
    }
  }
  if (fields.size === 0)
    throw invalid("response_not_key_value", 'The response has no "key: value" or "key=value" line.');
  return { body, root: Object.fromEntries([...fields].map(([key, lines]) => [key, lines.join("\n").trim()])) };
}

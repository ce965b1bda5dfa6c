import type { JsonObject } from "../../core/json.ts";
import type { RawSpan } from "../../core/traces/span.ts";

/** A span as it is stored. Its id is any short text. */
export function rawSpan(
  id: string,
  parent: string | null,
  attributes: JsonObject,
  more: Partial<RawSpan> = {},
): RawSpan {
  const times = { start: 1_800_000_000_000, end: 1_800_000_001_000 };
  return { trace: "t", id, parent, name: id, ...times, error: null, attributes, events: [], resource: {}, ...more };
}

import { invalid } from "../../errors.ts";
import { fieldOf, tryParseExact, type Value } from "../../exact-json.ts";
import type { Reading } from "../reading.ts";
import { joinStream } from "../streams/join.ts";
import { shows } from "../streams/recognise.ts";
import { GEMINI } from "../streams/vendors.ts";

export function readJson(body: string): Reading {
  const root = tryParseExact(body);
  if (root === undefined) throw invalid("response_not_json", "The response is not valid JSON.");
  return readingOfJson(body, root);
}

/** Unless it is asked for server-sent events, Gemini streams its events as one JSON list. */
export function readingOfJson(body: string, root: Value): Reading {
  const isStream = Array.isArray(root) && Array.isArray(fieldOf(root[0], "candidates"));
  const events = isStream ? root.map((data) => ({ name: "message", text: "", data, offset: body.length })) : [];
  return events[0] && shows(events[0], GEMINI) ? { body, root, stream: joinStream(events, GEMINI) } : { body, root };
}

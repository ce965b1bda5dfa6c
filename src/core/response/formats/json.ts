import { invalid } from "../../errors.ts";
import { tryParseExact } from "../../exact-json.ts";
import type { Reading } from "../reading.ts";

export function readJson(body: string): Reading {
  const root = tryParseExact(body);
  if (root === undefined) throw invalid("response_not_json", "The response is not valid JSON.");
  return { body, root };
}

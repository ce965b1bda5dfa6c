import { tryParseExact } from "../../exact-json.ts";
import type { Reading } from "../reading.ts";
import { readingOfJson } from "./json.ts";

/** JSON, or else plain text. It never becomes another format by itself. */
export function readAuto(body: string): Reading {
  const root = tryParseExact(body);
  return root === undefined ? { body, root: body } : readingOfJson(body, root);
}

import { tryParseExact } from "../../exact-json.ts";
import type { Reading } from "../reading.ts";

/** JSON, or else plain text. It never becomes another format by itself. */
export function readAuto(body: string): Reading {
  const root = tryParseExact(body);
  return { body, root: root === undefined ? body : root };
}

import type { Reading } from "../reading.ts";

export function readText(body: string): Reading {
  return { body, root: body };
}

import { invalid, messageOf } from "../../errors.ts";
import { LIMITS } from "../../limits.ts";
import { tooManyValues } from "./refusals.ts";

/** An `ExportTraceServiceRequest` in OTLP's JSON. */
export function parseRequest(bytes: Uint8Array): unknown {
  const text = new TextDecoder().decode(bytes);
  // Counted first, since "{}," grows twentyfold as it is parsed.
  if (occurrences(text, "{") + occurrences(text, "[") > LIMITS.exportValues) throw tooManyValues();
  try {
    return JSON.parse(text);
  } catch (error) {
    throw invalid("invalid_json", `The body is not valid JSON: ${messageOf(error)}`);
  }
}

function occurrences(text: string, character: string): number {
  let count = 0;
  for (let index = text.indexOf(character); index >= 0; index = text.indexOf(character, index + 1)) count += 1;
  return count;
}

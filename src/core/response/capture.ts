import type { Captured } from "../contracts/connector-test.ts";
import { tooLarge } from "../errors.ts";
import type { Value } from "../exact-json.ts";
import { LIMITS } from "../limits.ts";
import type { Path } from "../paths/syntax.ts";
import { type Reading, readPath } from "./reading.ts";

interface HeaderReader {
  get(name: string): string | null;
}

/** The values that a later request needs from this response. A path with no match is left out. */
export function capture(paths: Path[], reading: Reading, headers: HeaderReader): Captured {
  const found: [path: string, json: string][] = [];
  for (const path of paths) {
    const value = readPath(reading, path) ?? headerAt(path, headers) ?? inEvents(reading, path);
    if (value === null) continue;
    const json = JSON.stringify(value);
    if (json.length > LIMITS.capturedCharacters) {
      const limit = LIMITS.capturedCharacters.toLocaleString("en");
      throw tooLarge(
        "captured_value_too_large",
        `The value at ${path.source} is over the limit of ${limit} characters for a later request.`,
      );
    }
    found.push([path.source, json]);
  }
  return Object.fromEntries(found);
}

/** Job and session ids often come in a header, such as `headers.location`. */
function headerAt({ source }: Path, headers: HeaderReader): string | null {
  const name = /^headers\.([\w-]+)$/.exec(source)?.[1];
  return name ? headers.get(name) : null;
}

/** A stream names its session in some of its events; the last one counts. */
function inEvents(reading: Reading, path: Path): Value {
  if (!reading.stream || !("steps" in path)) return null;
  const everyEvent: Path = { ...path, steps: [{ kind: "field", name: "events" }, { kind: "wildcard" }, ...path.steps] };
  const values = readPath(reading, everyEvent);
  return (Array.isArray(values) ? values.findLast((value) => value !== null) : null) ?? null;
}

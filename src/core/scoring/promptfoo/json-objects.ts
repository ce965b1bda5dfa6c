import { parseDocument } from "yaml";
import { isJsonObject, type Json, parseJson } from "../../json.ts";

const LONGEST_OBJECT = 100_000;
/** An opening brace that starts nothing is read to its end, and so is the next. */
const MOST_READ = 2_000_000;
/** The YAML parser is slow on what is not YAML, and quadratic in the brackets that are left open. */
const MOST_READ_AS_YAML = 20_000;
const MOST_OPENINGS = 2_000;

/**
 * The objects that promptfoo finds in a text. What is not JSON it reads as YAML, with `//` comments and with missing
 * braces added, so `{a: 1}` counts. Throws rather than take quadratic time.
 */
export function* jsonObjectsIn(text: string): Generator<Json> {
  let [read, readAsYaml, openings] = [0, 0, 0];
  for (let start = text.indexOf("{"); start >= 0; ) {
    const rest = text.slice(start, start + LONGEST_OBJECT);
    let { length } = balanced(rest, /"(?:\\.|[^"\\])*"?|[{}]/gs);
    read += length;
    let value = parseJson(rest.slice(0, length));
    if (value === undefined) {
      const loose = balanced(rest, /[{}]/g);
      length = loose.length;
      readAsYaml += length;
      openings += rest.slice(0, length).match(/[[{]/g)?.length ?? 0;
      if (read > MOST_READ || readAsYaml > MOST_READ_AS_YAML || openings > MOST_OPENINGS) {
        throw new Error("It has too much in braces that is not JSON.");
      }
      value = yamlObject(rest.slice(0, length) + "}".repeat(loose.unclosed));
    }
    if (value !== undefined) yield value;
    start = text.indexOf("{", start + (value === undefined ? 1 : length));
  }
}

function balanced(text: string, tokens: RegExp): { length: number; unclosed: number } {
  let unclosed = 0;
  for (const { 0: token, index } of text.matchAll(tokens)) {
    unclosed += Number(token === "{") - Number(token === "}");
    if (unclosed === 0) return { length: index + 1, unclosed };
  }
  return { length: text.length, unclosed };
}

function yamlObject(text: string): Json | undefined {
  const commented = text.replace(/"(?:\\.|[^"\\\n])*"?|(?<![a-z])'[^'\n]*'?|:\/\/\S*|\/\//gi, (token) =>
    token === "//" ? "#" : token,
  );
  try {
    const document = parseDocument(commented, { uniqueKeys: false, logLevel: "silent" });
    const value: unknown = document.errors.length === 0 && document.toJS();
    return isJsonObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

import { Lexer, parseDocument, visit } from "yaml";
import { invalid, messageOf, tooLarge } from "../../errors.ts";
import { exactNumber, type Value } from "../../exact-json.ts";
import { assertShallow } from "../../json.ts";
import { LIMITS } from "../../limits.ts";
import type { Reading } from "../reading.ts";

const JSON_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/;

export function readYaml(body: string): Reading {
  assertFewTokens(body);
  const root = parseYaml(body);
  assertShallow(root, "The response");
  return { body, root };
}

/** The parser keeps a few hundred bytes for each token, so a response well within its size limit could fill the memory. */
function assertFewTokens(body: string): void {
  let count = 0;
  for (const _token of new Lexer().lex(body)) {
    count += 1;
    if (count <= LIMITS.yamlTokens) continue;
    const limit = LIMITS.yamlTokens.toLocaleString("en");
    throw tooLarge(
      "response_too_large",
      `The YAML response has over ${limit} keys, values and separators. Have it sent as JSON.`,
    );
  }
}

function parseYaml(body: string): Value {
  try {
    // The check for unique keys is quadratic; other schemas and tags make dates, sets and bytes, which JSON lacks.
    const document = parseDocument(body, {
      uniqueKeys: false,
      schema: "core",
      resolveKnownTags: false,
      logLevel: "error",
    });
    if (document.errors[0]) throw document.errors[0];
    visit(document, {
      Alias(_, alias, ancestors) {
        if (ancestors.some((node) => "anchor" in node && node.anchor === alias.source)) {
          throw new Error(`The alias *${alias.source} refers to itself.`);
        }
      },
      Scalar(place, scalar) {
        if (typeof scalar.value !== "number" || scalar.source === undefined) return;
        // Spellings that JSON lacks, such as 00731, stay as they were written.
        scalar.value = place !== "key" && JSON_NUMBER.test(scalar.source) ? exactNumber(scalar.source) : scalar.source;
      },
    });
    return document.toJS() ?? null;
  } catch (error) {
    throw invalid("response_not_yaml", `The response is not valid YAML: ${messageOf(error).split(/:?\n/)[0]}`);
  }
}

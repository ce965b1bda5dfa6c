import { AppError } from "../../errors.ts";
import { asText, isJsonObject, type Json } from "../../json.ts";
import { ASSERTION_TYPES, type Assertion, assertionSchema, NOT_IMPORTED } from "../../scoring/promptfoo/assertion.ts";
import { checkAssertion } from "../../scoring/promptfoo/check-assertion.ts";
import { shortened } from "../../text.ts";
import { validate } from "../../validation/validate.ts";
import { parseYamlFile } from "../../validation/yaml-file.ts";
import type { Entry, NotImported } from "./entry.ts";
import { type ConfigFolder, isFileReference, NEVER_RUN, openFiles, readData, SCRIPT, textOfFile } from "./files.ts";
import { splitValues } from "./table-tests.ts";
import { render, type Scope } from "./template.ts";

const CODE_ADVICE = "Write it as a check, or serve it to an http evaluator.";
const ADVICE: [RegExp, string][] = [
  [/^(?:javascript|python|ruby)$/, `${NEVER_RUN} ${CODE_ADVICE}`],
  [/^webhook$/, "A webhook is not imported. The nearest is the http evaluator."],
  [/^meteor$/, "This measure is not imported. The nearest is the rouge evaluator."],
  [/tool|function-call/, "This type is not imported. The nearest is tool_correctness."],
  [/^(?:moderation|guardrails|promptfoo:redteam:.*)$/, "This type is not imported. The nearest is harmful_content."],
];

/** An assertion's value, with its files read and its templates filled. */
export async function assertionValue(assertion: Entry, scope: Scope, folder: ConfigFolder): Promise<Json | undefined> {
  const one = async (entry: Entry): Promise<Json | undefined> => {
    const { value } = entry;
    if (typeof value !== "string") return value;
    if (value.startsWith("package:") && SCRIPT.test(value)) throw entry.obstacle(NEVER_RUN);
    const [file] = isFileReference(value) ? await openFiles(folder, entry) : [];
    if (!file) return render(value, scope, entry);
    return /\.(?:json|ya?ml)$/.test(file.path) ? (await readData(file)).value : (await textOfFile(file)).trim();
  };
  const entry = assertion.at("value");
  if (!Array.isArray(entry.value)) return one(entry);
  return Promise.all(entry.items.map(async (item) => (await one(item)) ?? null));
}

export function unknownType(entry: Entry, type: string): NotImported {
  if (!type) return entry.obstacle("This is not an assertion: it has no type.");
  return entry.obstacle(
    ADVICE.find(([types]) => types.test(type))?.[1] ?? `The type ${shortened(type)} is not imported.`,
  );
}

export function isLocalType(type: string): type is (typeof ASSERTION_TYPES)[number] {
  return (ASSERTION_TYPES as readonly string[]).includes(type);
}

/** An assertion that needs no model, as our metric takes it. */
export function localAssertion(entry: Entry, type: Assertion["type"], value: Json | undefined): Assertion {
  const form = entry.at("normalizeUnicode").value;
  const normalize = (type === "equals" || type === "contains") && (form === true ? "NFC" : form);
  try {
    const assertion = validate(assertionSchema, {
      type,
      ...(entry.at("type").text?.startsWith("not-") && { not: true }),
      ...(value !== undefined && valueKey(entry, type, value)),
      ...(/^(?:levenshtein|rouge-[nls]|[bg]leu|latency|cost)$/.test(type) && {
        threshold: entry.at("threshold").number,
      }),
      ...(normalize && { normalize }),
    });
    // Ours would run `(?i)`, which is no JavaScript, and so pass what promptfoo always fails.
    if (type === "regex") RegExp(assertion.value ?? "");
    checkAssertion(assertion);
    return assertion;
  } catch (error) {
    if (error instanceof AppError || error instanceof SyntaxError) throw entry.obstacle(shortened(error.message, 300));
    throw error;
  }
}

function valueKey(entry: Entry, type: string, value: Json): Partial<Assertion> {
  if (type.endsWith("-json")) {
    const schema = typeof value === "string" ? parseYamlFile("The schema", value).value : value;
    return schema ? { json: schema } : {};
  }
  if (type === "word-count") {
    return { json: typeof value === "object" ? value : { min: Number(value), max: Number(value) } };
  }
  if (/-(?:all|any)$/.test(type)) {
    const values = typeof value === "string" && value ? splitValues(value) : value;
    if (!Array.isArray(values)) throw entry.obstacle("Give its value as a list of texts.");
    return { values: values.map(String) };
  }
  if (type === "bleu" || type === "gleu") return { values: [value].flat().map(String) };
  if (/^(?:is-refusal|contains-html|latency|cost)$/.test(type)) return {};
  if (type === "equals" && typeof value === "object") return { json: value };
  const takesNumber = type === "equals" || (type.endsWith("contains") && typeof value === "number");
  if (typeof value !== "string" && !takesNumber) throw entry.obstacle("Give its value as one text, in quotes.");
  return { value: String(value) };
}

/** It keeps what was written, for whoever replaces it. */
export function placeholder({ place, message }: NotImported, written?: Json): Assertion {
  const original =
    isJsonObject(written) && written.value != null ? ` It was ${written.type}: ${asText(written.value)}` : "";
  return { type: NOT_IMPORTED, value: shortened(`${place}: ${message}${original}`, 2_000) };
}

import type { Inspection } from "../contracts/connector-test.ts";
import { LIST_FIELDS, STANDARD_FIELDS } from "../contracts/constants.ts";
import { toJson } from "../exact-json.ts";
import { isJsonObject } from "../json.ts";
import { parsePath } from "../paths/parse.ts";
import { recordAround } from "../paths/suggest.ts";
import type { ReadMapping } from "../protocols/kinds.ts";
import { failureOf } from "../validation/error-place.ts";
import { answerText } from "./answer-text.ts";
import { formatHint } from "./format-hint.ts";
import { bodyReader } from "./read-body.ts";
import { type Reading, readList, readPath } from "./reading.ts";
import { splitReasoning } from "./reasoning-tags.ts";
import { dialectsFor } from "./streams/recognise.ts";
import { suggestField } from "./suggest-fields.ts";

type Match = Inspection["matches"][number];

/** What a mapping makes of a body. It refuses nothing, so a form can call it on every keystroke. */
export async function inspectResponse(mapping: ReadMapping, body: string, question?: string): Promise<Inspection> {
  const format_hint = formatHint(body, mapping.format);
  let reading: Reading;
  try {
    reading = (await bodyReader(mapping.format, dialectsFor(mapping.dialect)))(body);
  } catch (error) {
    return {
      error: failureOf(error),
      document: null,
      dialect: null,
      format_hint,
      matches: [],
      suggestions: {},
      warnings: [],
    };
  }
  const fields = [
    ...STANDARD_FIELDS.map((field) => ({ field, path: mapping[field] ?? "" })),
    ...Object.entries(mapping.custom).map(([name, path]) => ({ field: `custom.${name}`, path })),
  ];
  const matches = fields.filter(({ path }) => path).map(({ field, path }) => matchOf(reading, field, path));
  const suggestions = Object.fromEntries(
    STANDARD_FIELDS.map((field) => [field, suggestField(reading, field, question)]),
  );
  // An extractor's record is an answer as a whole.
  const likeliest = suggestions.actual_output?.[0]?.path;
  const record = likeliest && recordAround(reading.root, likeliest);
  const warnings = matches
    .filter(({ field, path }) => field !== "actual_output" || path !== record)
    .flatMap((match) => warningsFor(match, suggestions[match.field] ?? []));
  const dialect = reading.stream?.dialect ?? null;
  return { error: null, document: toJson(reading.root), dialect, format_hint, matches, suggestions, warnings };
}

function matchOf(reading: Reading, field: string, path: string): Match {
  try {
    const read = LIST_FIELDS.includes(field) ? readList : readPath;
    const parsed = parsePath(path);
    const found = read(reading, parsed) ?? null;
    const text =
      field === "actual_output" && typeof found === "object" && found ? answerText(found, reading, parsed) : null;
    const said = text ?? found;
    const value = field === "actual_output" && typeof said === "string" ? splitReasoning(said).answer : said;
    return { field, path, matched: value !== null, value: toJson(value), error: null };
  } catch (error) {
    return { field, path, matched: false, value: null, error: failureOf(error) };
  }
}

function warningsFor({ field, path, matched, value, error }: Match, suggestions: { path: string }[]): string[] {
  if (error) return [`${field}: ${error.message}`];
  const others = suggestions.filter((suggestion) => suggestion.path !== path);
  const better = others.find((suggestion) => suggestion.path.startsWith(path.replace(/^\$\.?/, ""))) ?? others[0];
  const advice = better ? ` Try ${better.path}.` : "";
  if (!matched) return [`${field}: ${path} has no match.${advice}`];
  if (field === "actual_output" && typeof value === "object") {
    return [
      `${field}: ${path} gives ${Array.isArray(value) ? "a list" : "an object"}, which is scored as JSON.${advice}`,
    ];
  }
  const items = Array.isArray(value) ? value : [];
  if (field === "retrieval_context" && items.some(isJsonObject)) {
    return [`${field}: ${path} gives objects, which a judge would read as JSON.${advice}`];
  }
  if (field === "source_ids" && items.some((item) => isJsonObject(item) && !("id" in item))) {
    return [`${field}: ${path} gives objects, not the ids of sources.${advice}`];
  }
  if (
    field === "tools_called" &&
    items.some((item) => isJsonObject(item) && !("name" in item || "function" in item || "tool" in item))
  ) {
    return [`${field}: ${path} gives objects, not the names of tools.${advice}`];
  }
  return [];
}

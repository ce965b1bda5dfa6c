import type { CheckDefinition, EvaluatorType } from "../../contracts/evaluator-definition.ts";
import { asText, type Json, type JsonObject } from "../../json.ts";

/** The usual checks, by the words that a cell and the case editor have for them. */
export const CHECK_WORDS: { word: string; label: string; check: CheckDefinition }[] = [
  { word: "contains", label: "Must contain", check: { type: "contains" } },
  { word: "contains any", label: "Must contain one of", check: { type: "contains", config: { mode: "any" } } },
  { word: "not contains", label: "Must not contain", check: { type: "contains", config: { mode: "none" } } },
  { word: "equals", label: "Must equal", check: { type: "exact_match" } },
  { word: "matches", label: "Must match the pattern", check: { type: "regex", config: { mode: "present" } } },
  { word: "not matches", label: "Must not match the pattern", check: { type: "regex", config: { mode: "absent" } } },
  { word: "calls", label: "Must call the tool", check: { type: "tool_correctness" } },
  { word: "not calls", label: "Must not call the tool", check: { type: "tool_correctness", negate: true } },
  { word: "retrieves", label: "Must retrieve", check: { type: "retrieval" } },
  { word: "refuses", label: "Must refuse", check: { type: "refusal" } },
  { word: "not refuses", label: "Must not refuse", check: { type: "refusal", config: { must: "answer" } } },
  { word: "judge", label: "A judge must agree that", check: { type: "custom_eval" } },
];

/** Where the text after the colon goes: a key of `config`, or one of these. For other types it is `expected`. */
const OWN_KEYS = ["extraction_regex", "eval_prompt", "expected"];
const MAIN_SETTINGS: Partial<Record<EvaluatorType, string>> = {
  contains: "values",
  regex: "extraction_regex",
  custom: "eval_prompt",
  custom_eval: "criteria",
  g_eval: "criteria",
  policy_compliance: "rules",
  role_adherence: "role",
  task_success: "goals",
  refusal: "phrases",
  json_schema: "schema",
  length: "max",
  latency: "max_ms",
  cost: "max_usd",
};

export function mainSettingOf(type: EvaluatorType): string {
  return MAIN_SETTINGS[type] ?? "expected";
}

export function mainValueOf(check: CheckDefinition): Json | undefined {
  const key = mainSettingOf(check.type);
  return (OWN_KEYS.includes(key) ? (check as JsonObject) : check.config)?.[key] ?? undefined;
}

export function withMainValue(check: CheckDefinition, value: Json | undefined): CheckDefinition {
  const key = mainSettingOf(check.type);
  if (OWN_KEYS.includes(key)) return { ...check, [key]: value };
  const { [key]: _, ...others } = check.config ?? {};
  return { ...check, config: value === undefined ? others : { ...others, [key]: value } };
}

/** The words for a check, such as `not contains`. For one that has none, its type. */
export function wordOf({ type, negate = false, config }: CheckDefinition): string {
  const fits = ({ check }: (typeof CHECK_WORDS)[number]): boolean =>
    check.type === type &&
    (check.negate ?? false) === negate &&
    Object.entries(check.config ?? {}).every(([key, value]) => config?.[key] === value);
  return CHECK_WORDS.findLast(fits)?.word ?? (negate ? `not ${type}` : type);
}

/** For a table's cell. `null` for what is not a check. */
export function checkInWords(item: JsonObject): string | null {
  if (typeof item.type !== "string") return null;
  const check = item as CheckDefinition;
  const texts = [mainValueOf(check) ?? []].flat().map(asText);
  return texts.length > 0 ? `${wordOf(check)}: ${texts.join(" | ")}` : wordOf(check);
}

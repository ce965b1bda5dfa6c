import { closest, distance } from "fastest-levenshtein";
import type { EvaluatorDefinition, EvaluatorType, FrozenEvaluator } from "../contracts/evaluator.ts";
import { FIELD_READERS } from "../datasets/cells/fields.ts";
import { invalid } from "../errors.ts";
import { assertShallow, canonicalJson, type JsonObject } from "../json.ts";
import { validate } from "../validation/validate.ts";
import { EXTRACTION_VERSION } from "./final-answer.ts";
import { SHARED_PROMPT_VERSION } from "./judging/inquiry.ts";
import type { Metric, MetricSettings } from "./metric.ts";
import { expectedFieldOf } from "./own-expected.ts";
import { invalidSetting, refusingAt } from "./refusal.ts";
import { DEFAULT_THRESHOLD, METRICS } from "./registry.ts";
import { scoringPartOf } from "./scorer-settings.ts";
import { quoted } from "./text/wording.ts";

export type CheckedEvaluator = Omit<FrozenEvaluator, "version" | "named_cases_only" | "fingerprint">;

/** Fills in the defaults and fixes the scale, or throws an error that names the place, below `place`. */
export function checkDefinition(
  definition: EvaluatorDefinition,
  place = "",
): { evaluator: CheckedEvaluator; warnings: string[] } {
  return refusingAt(place, () => {
    const metric = METRICS[definition.type];
    const warnings: string[] = [];
    const settings = {
      extraction_regex: definitionField(metric, definition, "extraction_regex", warnings),
      eval_prompt: definitionField(metric, definition, "eval_prompt", warnings),
      ...(definition.expected?.trim() && { expected: definition.expected }),
      config: refusingAt("config", () => parseConfig(metric, definition, warnings)),
      scale: null,
    };
    const checked = metric.check?.(settings);
    warnings.push(...(checked?.warnings ?? []));
    if (settings.expected) checkExpected(metric, { ...settings, type: definition.type }, warnings);
    if (definition.uses_pass2 && metric.ignoresText) warnings.push(`uses_pass2 has no effect on ${definition.type}.`);
    const evaluator = {
      id: definition.id,
      name: definition.name ?? definition.id,
      type: definition.type,
      threshold: definition.threshold ?? checked?.threshold ?? metric.threshold ?? DEFAULT_THRESHOLD,
      gate: definition.gate ?? true,
      uses_pass2: Boolean(definition.uses_pass2) && !metric.ignoresText,
      ...(definition.negate && { negate: true }),
      ...settings,
      scale: checked?.scale ?? null,
    };
    return { evaluator, warnings };
  });
}

function checkExpected(
  metric: Metric,
  settings: MetricSettings<JsonObject> & { type: EvaluatorType },
  warnings: string[],
): void {
  const { type, expected = "" } = settings;
  const field = expectedFieldOf(type);
  const reads = [...(metric.needsFor?.(settings) ?? metric.needs ?? []), ...(metric.alsoReads ?? [])];
  if (!reads.includes(field)) warnings.push(`expected has no effect on ${type} as it is set up.`);
  else if (!expected.includes("{{")) refusingAt("expected", () => FIELD_READERS[field](expected));
}

function definitionField(
  metric: Metric,
  definition: EvaluatorDefinition,
  field: "extraction_regex" | "eval_prompt",
  warnings: string[],
): string | null {
  const value = definition[field];
  if (metric.definitionFields?.includes(field)) {
    if (!value?.trim()) throw invalidSetting(field, `This is required for the type ${definition.type}.`);
    return value;
  }
  if (value) warnings.push(`${field} has no effect on ${definition.type}.`);
  return null;
}

function parseConfig(metric: Metric, definition: EvaluatorDefinition, warnings: string[]): JsonObject {
  const config = definition.config ?? {};
  assertShallow(config, "It");
  const known = Object.keys(metric.config?.shape ?? {});
  for (const key of Object.keys(config).filter((name) => !known.includes(name))) {
    const warning = `The config key ${quoted(key)} has no effect on ${definition.type}.${hintFor(key, known)}`;
    // It may be a credential in the wrong place, which would be stored in clear.
    if (definition.type === "http") throw invalid("invalid_evaluator", warning);
    warnings.push(warning);
  }
  // A form sends null for a field that was left empty.
  const given = Object.fromEntries(Object.entries(config).filter(([, value]) => value !== null));
  return metric.config ? (validate(metric.config, given) as JsonObject) : {};
}

function hintFor(key: string, known: string[]): string {
  if (known.length === 0) return "";
  const typed = key.slice(0, 100).toLowerCase();
  const nearest = closest(typed, known);
  const isNear = distance(typed, nearest) <= nearest.length / 2;
  return isNear ? ` Did you mean "${nearest}"?` : ` Its keys are ${known.join(", ")}.`;
}

export async function fingerprintOf(evaluator: CheckedEvaluator): Promise<string> {
  const metric = METRICS[evaluator.type];
  const { type, threshold, extraction_regex, eval_prompt, expected, negate, scale } = evaluator;
  // The scale counts, and not whether the config or the prompt stated it.
  const {
    min_score: _min,
    max_score: _max,
    ...config
  } = type === "http" ? scoringPartOf(evaluator.config) : evaluator.config;
  const sharesPrompt = metric.judge === "chat" && metric.category !== "custom";
  const versions = [
    metric.version,
    sharesPrompt ? SHARED_PROMPT_VERSION : 0,
    evaluator.uses_pass2 ? EXTRACTION_VERSION : 0,
  ];
  const range = scale && [scale.min, scale.max];
  const text = canonicalJson({
    type,
    threshold,
    extraction_regex,
    eval_prompt,
    expected,
    negate,
    config,
    range,
    versions,
  });
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest, 0, 16), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

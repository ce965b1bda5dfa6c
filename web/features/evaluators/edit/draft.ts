import { EXPECTED_FIELDS } from "../../../../src/core/contracts/constants.ts";
import type { CatalogEntry, EvaluatorDefinition } from "../../../../src/core/contracts/evaluator.ts";
import { isJsonObject, type Json, type JsonObject } from "../../../../src/core/json.ts";

export function metricOf(metrics: CatalogEntry[], { type }: Pick<EvaluatorDefinition, "type">): CatalogEntry {
  return metrics.find((metric) => metric.type === type) as CatalogEntry;
}

export function comparesWithCase({ needs }: CatalogEntry): boolean {
  return EXPECTED_FIELDS.some((field) => needs.includes(field));
}

/** The form keeps what was typed for another type, so that switching back loses nothing. This leaves it out. */
export function definitionOf(draft: EvaluatorDefinition, metric: CatalogEntry): EvaluatorDefinition {
  const used = (field: "extraction_regex" | "eval_prompt") =>
    metric.definition_fields.includes(field) ? draft[field] : undefined;
  const config = filledSettings(draft.config);
  return {
    ...draft,
    id: draft.id.trim(),
    name: draft.name?.trim() || undefined,
    description: draft.description || undefined,
    extraction_regex: used("extraction_regex"),
    eval_prompt: used("eval_prompt"),
    config: draft.config && config,
    expected: draft.expected || undefined,
  };
}

export function filledSettings(config: EvaluatorDefinition["config"]): JsonObject {
  const entries = Object.entries(config ?? {}).flatMap(([key, value]): [string, Json][] => {
    const filled = Array.isArray(value)
      ? value.filter((item) => item !== "" && !(isJsonObject(item) && item.name === "" && item.value === ""))
      : value;
    return filled === "" || (Array.isArray(filled) && filled.length === 0) ? [] : [[key, filled]];
  });
  return Object.fromEntries(entries);
}

export function withType(draft: EvaluatorDefinition, metric: CatalogEntry): EvaluatorDefinition {
  const applies = ([key]: [string, Json]): boolean => metric.config_fields.some(({ name }) => name === key);
  const config = draft.config && Object.fromEntries(Object.entries(draft.config).filter(applies));
  return { ...draft, type: metric.type, config };
}

export function withSetting(config: JsonObject | null | undefined, key: string, value: Json | undefined): JsonObject {
  const { [key]: _, ...others } = config ?? {};
  return value === undefined ? others : { ...config, [key]: value };
}

/** An id that nobody has, from a name. */
export function suggestId(name: string, taken: string[]): string {
  const words = name.toLowerCase().match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? [];
  const base = words.join("_").slice(0, 90);
  let id = base;
  for (let copy = 2; taken.includes(id); copy += 1) id = `${base}_${copy}`;
  return id;
}

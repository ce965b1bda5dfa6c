import {
  type CatalogEntry,
  type EvaluatorDefinition,
  evaluatorDefinitionSchema,
} from "../../../../src/core/contracts/evaluator.ts";
import type { Json, JsonObject } from "../../../../src/core/json.ts";
import { type CheckedEvaluator, catalog, checkDefinition } from "../../../../src/core/scoring/index.ts";
import { validate } from "../../../../src/core/validate.ts";

export const METRICS: CatalogEntry[] = catalog();

export function metricOf({ type }: Pick<EvaluatorDefinition, "type">): CatalogEntry {
  return METRICS.find((metric) => metric.type === type) as CatalogEntry;
}

export interface Inspection {
  /** Both are there exactly when there is no `error`. */
  definition?: EvaluatorDefinition;
  evaluator?: CheckedEvaluator;
  warnings: string[];
  error?: unknown;
}

/** The form keeps what was typed for another type, so that switching back loses nothing. This leaves it out. */
export function definitionOf(draft: EvaluatorDefinition): EvaluatorDefinition {
  const used = (field: "extraction_regex" | "eval_prompt") =>
    metricOf(draft).definition_fields.includes(field) ? draft[field] : undefined;
  const config = Object.entries(draft.config ?? {}).flatMap(([key, value]): [string, Json][] => {
    const filled = Array.isArray(value) ? value.filter((item) => item !== "") : value;
    return filled === "" || (Array.isArray(filled) && filled.length === 0) ? [] : [[key, filled]];
  });
  return {
    ...draft,
    id: draft.id.trim(),
    name: draft.name?.trim() || undefined,
    description: draft.description || undefined,
    extraction_regex: used("extraction_regex"),
    eval_prompt: used("eval_prompt"),
    config: config.length > 0 ? Object.fromEntries(config) : draft.config && {},
  };
}

/** The server's own checks, on every keystroke. A draft needs no id to be checked and tried. */
export function inspect(draft: EvaluatorDefinition): Inspection {
  try {
    const written = definitionOf(draft);
    const definition = validate(evaluatorDefinitionSchema, { ...written, id: written.id || "draft" });
    return { definition, ...checkDefinition(definition) };
  } catch (error) {
    return { warnings: [], error };
  }
}

/** Checks what is written so far: a prompt shows its scale before there is a pattern, and the other way round. */
export function inspectSoFar(draft: EvaluatorDefinition): Inspection {
  const { extraction_regex, eval_prompt } = draft;
  return inspect({ ...draft, extraction_regex: extraction_regex || ".", eval_prompt: eval_prompt || "{response} 0-1" });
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

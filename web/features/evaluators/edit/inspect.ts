import {
  type CatalogEntry,
  type EvaluatorDefinition,
  evaluatorDefinitionSchema,
  type Need,
} from "../../../../src/core/contracts/evaluator.ts";
import {
  type CheckedEvaluator,
  checkDefinition,
  columnsOf,
  fieldsOf,
  needsOf,
} from "../../../../src/core/scoring/index.ts";
import { validate } from "../../../../src/core/validation/validate.ts";
import { definitionOf } from "./draft.ts";

export interface Inspection {
  /** These four are there when the draft was checked, and has no `error`. */
  definition?: EvaluatorDefinition;
  evaluator?: CheckedEvaluator;
  needs?: Need[];
  fields?: string[];
  warnings: string[];
  error?: unknown;
}

/** The server's own checks, on every keystroke. A draft needs no id to be checked and tried. */
export function inspect(draft: EvaluatorDefinition, metric: CatalogEntry): Inspection {
  try {
    const written = definitionOf(draft, metric);
    const definition = validate(evaluatorDefinitionSchema, { ...written, id: written.id || "draft" });
    const { evaluator, warnings } = checkDefinition(definition);
    return {
      definition,
      evaluator,
      warnings,
      needs: needsOf(evaluator),
      fields: [...fieldsOf(evaluator), ...columnsOf(evaluator)],
    };
  } catch (error) {
    return { warnings: [], error };
  }
}

import type { EvaluatorDefinition, FrozenEvaluator } from "../../core/contracts/evaluator.ts";
import type { FrozenJudge } from "../../core/contracts/judge.ts";
import { invalid } from "../../core/errors.ts";
import { fingerprintOf, judgeKindOf } from "../../core/scoring/index.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { type EvaluatorReference, type ResolvedEvaluator, resolveEvaluators } from "./resolve-evaluators.ts";

export interface FrozenEvaluators {
  evaluators: FrozenEvaluator[];
  warnings: string[];
}

/** What a run keeps of its evaluators. Refuses a run that needs a judge and has none. */
export async function freezeEvaluators(
  env: Env,
  scope: Scope,
  references: EvaluatorReference[],
  judge: FrozenJudge | null,
  namedByCases: string[] = [],
  caseDefinitions: EvaluatorDefinition[] = [],
): Promise<FrozenEvaluators> {
  const resolved = await resolveEvaluators(env, scope, references, namedByCases, caseDefinitions);
  return {
    evaluators: await Promise.all(resolved.map((each) => freeze(each, judge))),
    warnings: resolved.flatMap(({ evaluator, warnings }) => warnings.map((warning) => `${evaluator.id}: ${warning}`)),
  };
}

export async function freeze({ evaluator }: ResolvedEvaluator, judge: FrozenJudge | null): Promise<FrozenEvaluator> {
  const kind = judgeKindOf(evaluator);
  if (!judge && (kind || evaluator.uses_pass2)) {
    const why = kind ? `is of the type ${evaluator.type}` : "has uses_pass2";
    const message = `judge: The evaluator "${evaluator.id}" ${why}, which needs a judge. Add one, or remove the evaluator.`;
    throw invalid("judge_required", message);
  }
  if (kind === "embedding" && !judge?.embedding_model) {
    const message = `judge.embedding_model: The evaluator "${evaluator.id}" needs an embedding model. Give the judge one.`;
    throw invalid("judge_no_embedding_model", message);
  }
  return { ...evaluator, fingerprint: await fingerprintOf(evaluator) };
}

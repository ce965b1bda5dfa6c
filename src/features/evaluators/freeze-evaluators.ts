import type { EvaluatorDefinition, FrozenEvaluator } from "../../core/contracts/evaluator.ts";
import type { FrozenJudge, JudgeDefinition } from "../../core/contracts/judge.ts";
import { invalid } from "../../core/errors.ts";
import {
  type CheckedEvaluator,
  callsScorer,
  columnsOf,
  criteriaToDraft,
  fingerprintOf,
  judgeKindOf,
  withoutDrafting,
} from "../../core/scoring/index.ts";
import { refusalAt } from "../../core/validation/error-place.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { stepsFor } from "./drafted-steps.ts";
import { type EvaluatorReference, type ResolvedEvaluator, resolveEvaluators } from "./resolve-evaluators.ts";
import { holderOf, SAVED } from "./scorers.ts";

export interface FrozenEvaluators {
  evaluators: FrozenEvaluator[];
  warnings: string[];
}

type AnyJudge = FrozenJudge | JudgeDefinition | null;

/**
 * What a run keeps of its evaluators. A forecast sets `draftSteps: false`, and then no judge is asked. `keeper` has the
 * secrets of the `http` evaluators that are defined in place, and without one none is taken.
 */
export async function freezeEvaluators(
  env: Env,
  scope: Scope,
  references: EvaluatorReference[],
  judge: FrozenJudge | null,
  namedByCases: string[] = [],
  caseDefinitions: EvaluatorDefinition[] = [],
  { draftSteps = true, keeper }: { draftSteps?: boolean; keeper?: string } = {},
): Promise<FrozenEvaluators> {
  const resolved = await resolveEvaluators(env, scope, references, namedByCases, caseDefinitions);
  for (const [index, { evaluator }] of resolved.entries()) {
    assertJudgeServes(evaluator, judge, index < references.length ? `evaluators[${index}]` : "judge");
  }
  const frozen = await Promise.all(
    resolved.map((each) => freezeEvaluator(env, scope, each, draftSteps ? judge : null, keeper)),
  );
  return {
    evaluators: frozen.map(({ evaluator }) => evaluator),
    warnings: frozen.flatMap(({ evaluator, warnings }) => warnings.map((warning) => `${evaluator.id}: ${warning}`)),
  };
}

export function assertJudgeServes(
  evaluator: Pick<CheckedEvaluator, "id" | "type" | "uses_pass2">,
  judge: AnyJudge,
  place = "judge",
): void {
  const kind = judgeKindOf(evaluator);
  if (!judge && (kind || evaluator.uses_pass2)) {
    const why = kind ? `is of the type ${evaluator.type}` : "has uses_pass2";
    const message = `The evaluator "${evaluator.id}" ${why}, which needs a judge. Add one, or remove the evaluator.`;
    throw refusalAt(place, "judge_required", message);
  }
  if (kind === "embedding" && !judge?.embedding_model) {
    const message = `The evaluator "${evaluator.id}" needs an embedding model. Give the judge one.`;
    throw refusalAt("judge.embedding_model", "judge_no_embedding_model", message);
  }
}

export async function freezeEvaluator(
  env: Env,
  scope: Scope,
  { evaluator, warnings }: ResolvedEvaluator,
  drafter: AnyJudge,
  keeper?: string,
): Promise<{ evaluator: FrozenEvaluator; warnings: string[] }> {
  // Drafted steps stay out of the fingerprint: CI that keeps no store drafts them anew, and must match its baseline.
  const frozen = { ...evaluator, fingerprint: await fingerprintOf(evaluator) };
  if (callsScorer(evaluator)) {
    if (keeper === undefined)
      throw invalid(
        "scorer_not_supported",
        `The evaluator "${evaluator.id}" calls a scorer, which only runs and monitors do.`,
      );
    return {
      evaluator: { ...frozen, secret_holder: holderOf(evaluator.version === null ? keeper : SAVED, evaluator.id) },
      warnings,
    };
  }
  // Steps drafted from criteria with a {{column}} would lose it.
  if (columnsOf(evaluator).length > 0) return { evaluator: withoutDrafting(frozen), warnings };
  const criteria = criteriaToDraft(evaluator);
  if (criteria === null || !drafter) return { evaluator: frozen, warnings };
  const steps = await stepsFor(env, scope, criteria, drafter);
  if (Array.isArray(steps)) return { evaluator: { ...frozen, config: { ...frozen.config, steps } }, warnings };

  // That is another way of scoring, so it gets another fingerprint and is never compared with the usual one.
  const plain = withoutDrafting(evaluator);
  const warning = `The judge drafted no steps, so this time it rates by the criteria alone. ${steps.message}`;
  return { evaluator: { ...plain, fingerprint: await fingerprintOf(plain) }, warnings: [...warnings, warning] };
}

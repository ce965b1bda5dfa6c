import type { PairwiseRequest } from "../../../core/contracts/pairwise.ts";
import type { Run } from "../../../core/contracts/run.ts";
import { gateSchema } from "../../../core/contracts/verdict.ts";
import { conflict, notFound } from "../../../core/errors.ts";
import { refusalAt } from "../../../core/validation/error-place.ts";
import type { Env } from "../../../platform/env.ts";
import { newId } from "../../../platform/ids.ts";
import type { Actor } from "../../../platform/scope.ts";
import { freezeEvaluators } from "../../evaluators/index.ts";
import { freezeJudge } from "../../judges/index.ts";
import type { Plan } from "../plan.ts";
import { createRun, newPlan } from "../start-run.ts";

interface Pair {
  comparisonId: string;
  base: Run;
  candidate: Run;
  plan: Plan;
}

/**
 * Judging pairwise is a run that scores the candidate's stored answers anew, with the base's beside them. That gives it
 * the engine's pacing, quotas and recovery. It belongs to the comparison, where another run belongs to a suite.
 */
export async function startPairwiseRun(env: Env, actor: Actor, pair: Pair, request: PairwiseRequest): Promise<Run> {
  const { comparisonId, base, candidate, plan } = pair;
  const open = [base, candidate].find(({ verdict }) => !verdict);
  if (open)
    throw conflict("run_not_completed", `Run ${open.number} is ${open.status}. Judge pairwise once it has completed.`);
  const judge = request.judge ? await freezeJudge(env, plan.scope, request.judge) : plan.judge;
  if (!judge) throw refusalAt("judge", "judge_required", `Run ${candidate.number} had no judge. Name a saved one.`);
  const definition = {
    id: "pairwise",
    name: "Preferred",
    type: "pairwise",
    config: { criteria: request.criteria ?? null },
  } as const;
  const run = await createRun(
    env,
    newPlan(newId("run"), actor, {
      ...plan,
      ...(await freezeEvaluators(env, plan.scope, [definition], judge)),
      judge,
      checks: undefined,
      suite: { id: comparisonId, name: `Pairwise: run ${candidate.number} against run ${base.number}` },
      gate: gateSchema.parse({ min_pass_rate: 0, max_error_rate: plan.gate.max_error_rate }),
      baseline: null,
      experiment: undefined,
      // Extra attempts come after these rows, and have no counterpart in the base.
      source: { type: "run", id: candidate.id, rows: plan.total, rival: base.id },
      idempotencyKey: null,
    }),
  );
  if (!run) throw notFound("project");
  return run;
}

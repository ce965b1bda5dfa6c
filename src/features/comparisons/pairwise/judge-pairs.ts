import type { Pairwise, PairwiseRequest } from "../../../core/contracts/pairwise.ts";
import type { Run } from "../../../core/contracts/run.ts";
import { conflict } from "../../../core/errors.ts";
import { database } from "../../../platform/db/database.ts";
import type { Env } from "../../../platform/env.ts";
import type { Actor, Scope } from "../../../platform/scope.ts";
import { listBreakdowns, listRuns, runOutcomesOf, startPairwiseRun } from "../../runs/index.ts";
import type { OpenComparison } from "../compare-runs.ts";
import { selectVotes } from "./queries.ts";

export function judgePairs(
  env: Env,
  actor: Actor,
  { ref, base, candidate }: OpenComparison,
  request: PairwiseRequest,
): Promise<Run> {
  if (!base.run)
    throw conflict("no_base_answers", "A baseline file holds no answers. Compare with a run to judge pairwise.");
  return startPairwiseRun(
    env,
    actor,
    { comparisonId: ref.id, base: base.run, candidate: candidate.run, plan: candidate.plan },
    request,
  );
}

export async function readPairwise(env: Env, scope: Scope, { ref, candidate }: OpenComparison): Promise<Pairwise> {
  const [{ items }, votes] = await Promise.all([
    listRuns(env, scope, { suite: ref.id, limit: 1 }),
    selectVotes(database(env), scope, ref.id),
  ]);
  const run = items[0] ?? null;
  const [counted] = run ? (await listBreakdowns(env, scope, run.id)).items : [];
  const judged = new Map<string, number | null | undefined>();
  if (run && votes.length > 0) {
    const caseIds = votes.map(({ caseId }) => caseId);
    for (const { case_id, attempts } of await runOutcomesOf(env, scope, run, caseIds)) {
      judged.set(case_id, attempts[0]?.scores.pairwise?.value);
    }
  }
  // The distributions take a while to load, which a Worker's start need not wait for.
  const { CaseMean } = await import("../../../core/statistics/case-mean.ts");
  const winRate = new CaseMean();
  for (const own of Map.groupBy(votes, ({ caseId }) => caseId).values()) {
    winRate.add(own.reduce((sum, { value }) => sum + value, 0) / own.length, own.length > 1);
  }
  const count = (holds: (vote: (typeof votes)[number]) => boolean): number => votes.filter(holds).length;
  const { wins = 0, losses = 0, ties = 0, order_decided = 0 } = counted?.kind === "preferences" ? counted : {};
  return {
    judge_calls: 2 * candidate.plan.total,
    run,
    judge: run && { wins, losses, ties, order_decided, win_rate: run.figures?.evaluators[0]?.mean ?? null },
    people: {
      wins: count(({ value }) => value === 1),
      losses: count(({ value }) => value === 0),
      ties: count(({ value }) => value === 0.5),
      win_rate: winRate.estimate(),
      judged: count(({ caseId }) => typeof judged.get(caseId) === "number"),
      agreed: count(({ caseId, value }) => judged.get(caseId) === value),
    },
  };
}

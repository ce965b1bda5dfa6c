import type { ApprovalForecast } from "../../../core/contracts/baseline.ts";
import type { Failure } from "../../../core/contracts/common.ts";
import type { CaseOutcome, Wave } from "../../../core/contracts/verdict.ts";
import { SCORING_REVISION } from "../../../core/scoring/index.ts";
import { ApprovalPlan } from "../../../core/verdict/baseline/approval-plan.ts";
import { countCases } from "../../../core/verdict/baseline/baseline-counts.ts";
import { type Change, NextBaseline } from "../../../core/verdict/baseline/next-baseline.ts";
import { runScoringOf } from "../../../core/verdict/checks/run-scoring.ts";
import { database } from "../../../platform/db/database.ts";
import type { Env } from "../../../platform/env.ts";
import {
  activateBaseline,
  loadCases,
  type StoredBaseline,
  selectBaselines,
  storeCases,
  updateBaseline,
} from "../../baselines/index.ts";
import { isWhole } from "../plan.ts";
import { storedOutcomes } from "../storage/outcomes.ts";
import type { RunStore } from "../storage/run-store.ts";
import { baselineOutcomes, baselineScoring, correctedOutcomes } from "./baseline-outcomes.ts";
import { previousBaseline } from "./current-baseline.ts";

const ALL_ERRORED: Failure = {
  code: "approval_failed",
  message:
    "The run was not approved: every extra attempt errored, so the baseline would have watched nothing. Check the endpoint and the judge, then retry the run's errors.",
};

/**
 * Puts a pending baseline in force, unless it still needs the extra attempts that this returns. It is safe to repeat,
 * which is how an approval survives a restart.
 */
export async function advanceBaseline(env: Env, store: RunStore, pending: StoredBaseline): Promise<Wave | null> {
  const db = database(env);
  const { scope } = store.plan;
  const plan = planApproval(store, pending);
  if (asks(pending) && plan.wave.attempts.length > 0) return plan.wave;
  if (asks(pending) && plan.allErrored) {
    await updateBaseline(db, scope, { ...pending, status: "retired", failure: ALL_ERRORED }, ["pending"]);
    return null;
  }
  // Another approval may come into force meanwhile, and this one then builds on that.
  while ((await selectBaselines(db, scope, { id: pending.id, statuses: ["pending"] })).length > 0) {
    const { next, baseline, previous } = await draft(env, store, pending, { sample: plan.sample });
    const built = {
      revision: SCORING_REVISION,
      digest: await storeCases(env, scope, pending.id, next.cases.records()),
    };
    const cases = await countCases(next.cases.records(), baseline.reliable_attempts);
    const done = { ...baseline, case_count: next.cases.size, cases, built, terms: undefined };
    if (pending.terms?.copyOf)
      await updateBaseline(db, scope, { ...done, status: "imported", run_id: null }, ["pending"]);
    else await activateBaseline(db, scope, done, previous?.status === "active" ? previous.id : null);
  }
  return null;
}

export async function forecastBaseline(
  env: Env,
  store: RunStore,
  pending: StoredBaseline,
  whyUnasked: string | null,
): Promise<ApprovalForecast> {
  const plan = planApproval(store, pending);
  const { baseline } = await draft(env, store, pending, {
    sample: plan.sample,
    willAsk: !whyUnasked,
    isForecast: true,
  });
  return plan.forecast(whyUnasked, baseline.warnings ?? []);
}

function planApproval(store: RunStore, { terms, reliable_attempts }: StoredBaseline): ApprovalPlan {
  const plan = new ApprovalPlan(
    store.plan.evaluators.map(({ id }) => id),
    reliable_attempts,
  );
  for (const outcome of storedOutcomes(store, { caseIds: terms?.cases })) plan.add(outcome);
  return plan;
}

function asks({ terms, extra_attempts }: StoredBaseline): boolean {
  return terms?.asks ?? extra_attempts;
}

/** What the approval would make of the baseline that is in force now. */
async function draft(
  env: Env,
  store: RunStore,
  pending: StoredBaseline,
  { isForecast, ...attempts }: Pick<Change, "sample" | "willAsk"> & { isForecast?: true },
): Promise<{ next: NextBaseline; baseline: StoredBaseline; previous: StoredBaseline | undefined }> {
  const { plan } = store;
  const { cases, copyOf } = pending.terms ?? {};
  const previous = await previousBaseline(env, plan, copyOf);
  const isRescored = !cases && plan.source.type === "run" && plan.source.id === previous?.run_id;
  const kind = isRescored ? "rescored" : cases || !isWhole(plan) ? "partial" : "whole";
  const change = { ...attempts, kind, runId: plan.id, passesNeeded: pending.reliable_attempts } as const;
  const loaded = previous ? await loadCases(env, plan.scope, previous) : null;
  const next = new NextBaseline(loaded, { ...change, scoring: await runScoringOf(plan) });
  // A forecast keeps only the warnings, which take no answer, and no identity but to find a changed case.
  const identify = (outcome: CaseOutcome): boolean => loaded !== null && !loaded.cases.hasUnchanged(outcome);
  const batches = isForecast
    ? correctedOutcomes(env, store, { caseIds: cases, identify })
    : baselineOutcomes(env, store, cases);
  for await (const batch of batches) for (const outcome of batch) next.add(outcome);
  const warnings = next.finish();
  const baseline = { ...pending, scoring: baselineScoring(plan), warnings };
  if (kind === "rescored") baseline.updated_from = previous?.updated_from;
  if (kind !== "partial") return { next, baseline, previous };
  if (!previous || !loaded) {
    warnings.push("The suite has no baseline yet, so this one has only these cases. All others must pass.");
    return { next, baseline, previous };
  }
  const { run_id, scoring, labels, extra_attempts, reliable_attempts } = previous;
  const sources = new Set<string>();
  for (const { run } of next.cases.records()) if (run && run !== run_id && !copyOf) sources.add(run);
  // The latest comes last.
  if (sources.delete(plan.id)) sources.add(plan.id);
  const kept = { run_id, scoring, labels, extra_attempts, reliable_attempts, updated_from: [...sources] };
  return { next, baseline: { ...baseline, ...kept }, previous };
}

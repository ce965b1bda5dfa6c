import { SCORING_REVISION } from "../../../core/scoring/index.ts";
import { countCases } from "../../../core/verdict/baseline/baseline-counts.ts";
import { columnsOf, inColumns } from "../../../core/verdict/baseline/next-baseline.ts";
import { recordOf } from "../../../core/verdict/checks/case-record.ts";
import { runScoringOf } from "../../../core/verdict/checks/run-scoring.ts";
import { database } from "../../../platform/db/database.ts";
import type { Env } from "../../../platform/env.ts";
import { loadCases, type StoredBaseline, storeCases, updateBaseline } from "../../baselines/index.ts";
import { inheritReviews, ownReviews } from "../reviews/run-reviews.ts";
import type { RunStore } from "../storage/run-store.ts";
import { baselineOutcomes, baselineScoring } from "./baseline-outcomes.ts";

/** Makes anew those of a baseline's cases that come from this run, after a review, a retry or a correction of ours. */
export async function refreshBaseline(env: Env, store: RunStore, baseline: StoredBaseline): Promise<void> {
  const { plan } = store;
  const loaded = await loadCases(env, plan.scope, baseline);
  if (!loaded) return;
  // Release 0.1.0 kept a review with one attempt alone.
  if (!plan.scoringRevision) await inheritReviews(env, store, await ownReviews(env, store));
  const { cases } = loaded;
  const columns = columnsOf(baseline.scoring, await runScoringOf(plan));
  const ids = plan.evaluators.map(({ id }) => id);
  for await (const batch of baselineOutcomes(env, store)) {
    for (const outcome of batch) {
      const before = cases.get(outcome.case_id);
      if (!before || (before.run ?? baseline.run_id) !== plan.id) continue;
      cases.add({ ...inColumns(recordOf(outcome, ids, before.sample), columns), run: before.run });
    }
  }
  const digest = await storeCases(env, plan.scope, baseline.id, cases.records(), baseline.built?.digest);
  const isOwn = baseline.run_id === plan.id;
  const refreshed = {
    ...baseline,
    scoring: isOwn ? baselineScoring(plan) : baseline.scoring,
    cases: await countCases(cases.records(), baseline.reliable_attempts),
    built: { revision: isOwn ? SCORING_REVISION : (baseline.built?.revision ?? 0), digest },
  };
  await updateBaseline(database(env), plan.scope, refreshed, [baseline.status]);
}

import type { CaseSample, SampledCase } from "../../../core/causes/cause-sample.ts";
import { findCauses } from "../../../core/causes/find-causes.ts";
import { type Excerpt, excerptOf, type Observation, observe } from "../../../core/causes/observation.ts";
import type { Cause } from "../../../core/contracts/verdict.ts";
import { database } from "../../../platform/db/database.ts";
import type { Env } from "../../../platform/env.ts";
import type { Plan } from "../plan.ts";
import { runExists } from "../queries.ts";
import { runResults } from "../results/read-results.ts";
import type { RunStore } from "../storage/run-store.ts";
import { storedFailure, storedSubject } from "../storage/subject.ts";

export async function readCauses(env: Env, store: RunStore, { cases, isWhole }: CaseSample): Promise<Cause[]> {
  const broken = cases.filter(({ broke }) => broke);
  if (broken.length === 0) return [];
  const excerpts = await excerptsBefore(env, store.plan, broken);
  const observations: Observation[] = [];
  for (const { broke, result, base } of cases) {
    const { case: item, answer } = (await storedSubject(env, store, result)) ?? storedFailure(store, result);
    observations.push(observe(item, answer, broke, { traits: base.traits, excerpt: excerpts.get(base.id) }));
  }
  return findCauses(observations, !isWhole);
}

/** By the baseline's ids, from those of its runs that are in this store. */
async function excerptsBefore(
  env: Env,
  { scope, baseline }: Plan,
  cases: SampledCase[],
): Promise<Map<string, Excerpt>> {
  const excerpts = new Map<string, Excerpt>();
  for (const [id, own] of Map.groupBy(cases, ({ base }) => base.run ?? baseline?.run_id)) {
    if (!id || !(await runExists(database(env), scope, id))) continue;
    for await (const result of runResults(env, scope, { id }, { caseIds: own.map(({ base }) => base.id) })) {
      if (!excerpts.has(result.case_id) || result.status === "passed") excerpts.set(result.case_id, excerptOf(result));
    }
  }
  return excerpts;
}

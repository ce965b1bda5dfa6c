import { SCORING_REVISION } from "../../../core/scoring/index.ts";
import { database } from "../../../platform/db/database.ts";
import type { Env } from "../../../platform/env.ts";
import type { Scope } from "../../../platform/scope.ts";
import { activeBaseline, type StoredBaseline, selectBaselines } from "../../baselines/index.ts";
import type { Plan } from "../plan.ts";
import { runExists } from "../queries.ts";
import { runObject } from "../reach-run.ts";

/** A baseline that an earlier release made is first made anew from its run, if that is still here. */
export async function currentBaseline(env: Env, scope: Scope, id: string): Promise<StoredBaseline | undefined> {
  const db = database(env);
  const [baseline] = await selectBaselines(db, scope, { id });
  if (!baseline?.cases || !baseline.run_id || (baseline.built?.revision ?? 0) >= SCORING_REVISION) return baseline;
  if (!(await runExists(db, scope, baseline.run_id))) return baseline;
  await runObject(env, scope, baseline.run_id).refreshBaseline(baseline);
  return (await selectBaselines(db, scope, { id }))[0];
}

/** What an approval changes: the imported baseline that it names, the suite's, or else the file that judged the run. */
export async function previousBaseline(env: Env, plan: Plan, copyOf?: string): Promise<StoredBaseline | undefined> {
  const own = copyOf ? undefined : await activeBaseline(env, plan.scope, plan.suite.id);
  const id = copyOf ?? plan.baseline?.id;
  return own || !id ? own : (await selectBaselines(database(env), plan.scope, { id, statuses: ["imported"] }))[0];
}

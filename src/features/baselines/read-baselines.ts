import type { Baseline, CaseRecord } from "../../core/contracts/baseline.ts";
import { type AppError, conflict, notFound } from "../../core/errors.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { casesKey, openCases } from "./baseline-cases.ts";
import { deleteBaselines, IN_FORCE, selectBaselines } from "./queries.ts";
import type { StoredBaseline } from "./stored-baseline.ts";

const KEYS_IN_ONE_DELETE = 1000;

export async function findBaseline(env: Env, scope: Scope, id: string): Promise<StoredBaseline> {
  const [baseline] = await selectBaselines(database(env), scope, { id });
  if (!baseline) throw notFound("baseline");
  return baseline;
}

function unfinished(): AppError {
  return conflict("baseline_pending", "This baseline's extra attempts are not done. Wait for its run, or resume it.");
}

export async function baselineCases(env: Env, scope: Scope, id: string): Promise<AsyncIterable<CaseRecord[]>> {
  const pages = await openCases(env, scope, id);
  if (!pages) throw unfinished();
  return pages;
}

export async function activeBaseline(env: Env, scope: Scope, suiteId: string): Promise<StoredBaseline | undefined> {
  return (await selectBaselines(database(env), scope, { suiteId, statuses: ["active"] }))[0];
}

/** The baseline that a run starting now is judged against: the one that it names, or else its suite's. */
export async function baselineToJudgeBy(
  env: Env,
  scope: Scope,
  suiteId: string,
  named?: string,
): Promise<Baseline | undefined> {
  const baseline = await (named ? findBaseline(env, scope, named) : activeBaseline(env, scope, suiteId));
  if (baseline?.cases === null) throw unfinished();
  return baseline;
}

/** The runs that its cases come from. */
export function sourceRunIds({ run_id, updated_from = [] }: Baseline): string[] {
  return run_id ? [run_id, ...updated_from] : updated_from;
}

/** The runs that retention must spare. */
export async function baselineRunIds(env: Env, scope: Scope): Promise<string[]> {
  return (await selectBaselines(database(env), scope, { statuses: IN_FORCE })).flatMap(sourceRunIds);
}

/** Call before deleting the suite, while the rows still say which objects are its own. */
export async function destroyBaselines(env: Env, scope: Scope, suiteId: string): Promise<void> {
  const db = database(env);
  const keys = (await selectBaselines(db, scope, { suiteId })).map(({ id }) => casesKey(scope, id));
  for (let start = 0; start < keys.length; start += KEYS_IN_ONE_DELETE) {
    await env.FILES.delete(keys.slice(start, start + KEYS_IN_ONE_DELETE));
  }
  await db.batch([deleteBaselines(db, scope, { suiteId })]);
}

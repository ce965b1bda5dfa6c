import { createHash } from "node:crypto";
import type { Failure } from "../../core/contracts/common.ts";
import type { FrozenJudge, JudgeDefinition } from "../../core/contracts/judge.ts";
import { draftSteps } from "../../core/scoring/index.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { keepSteps, stepsByKey } from "./queries.ts";
import { openWaitingJudge } from "./waiting-judge.ts";

export function stepsKeyOf(criteria: string): string {
  return createHash("sha256").update(criteria).digest("hex");
}

/** The steps that the project has for these criteria. The first time, the judge drafts them. */
export async function stepsFor(
  env: Env,
  scope: Scope,
  criteria: string,
  judge: FrozenJudge | JudgeDefinition,
): Promise<string[] | Failure> {
  const db = database(env);
  const key = stepsKeyOf(criteria);
  const stored = (await stepsByKey(db, scope, [key])).get(key);
  if (stored) return stored;
  const draft = await draftSteps(criteria, await openWaitingJudge(env, scope, judge));
  return draft.kind === "drafted" ? keepSteps(db, scope, key, draft.steps) : draft.error;
}

import { unlessRefused } from "../../core/errors.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import { removeFiles } from "../../platform/files.ts";
import { type OrganizationScope, projectPrefix, type Scope } from "../../platform/scope.ts";
import { destroyAutomation } from "../automation/index.ts";
import { type Sweep, sweepFiles } from "../datasets/index.ts";
import { destroyDraftings } from "../drafting/index.ts";
import { deleteExpiredExperiments } from "../experiments/index.ts";
import { quotasOf } from "../identity/index.ts";
import { clearJudgeCache } from "../judges/index.ts";
import { destroyMonitors } from "../monitors/index.ts";
import { destroyRun, expiredRunIds, listRuns, runPlan } from "../runs/index.ts";
import { destroyTraces, expireTraces } from "../traces/index.ts";
import {
  deleteOrganizationRow,
  deleteProjectRow,
  findLiveProject,
  hideProjects,
  isOrganizationLive,
  listProjectScopes,
} from "./queries.ts";

export type Chore = { isSecondPass?: true } & (
  | { kind: "run"; scope: Scope; runId: string }
  | { kind: "project"; scope: Scope }
  | { kind: "organization"; scope: OrganizationScope }
  | { kind: "retention"; scope: Scope }
  | { kind: "upgrade"; scope: Scope; cursor?: string }
  | ({ kind: "sweep" } & Sweep)
);

/** What is to be done next, and in how many milliseconds. */
export type FollowUps = [chore: Chore, delayMs: number][];

const RUNS_IN_A_STEP = 20;
const HOUR_MS = 3_600_000;
const WAIT_FOR_PROJECTS_MS = 2_000;

/** Does a bounded part of a chore. Every step is safe to repeat. */
export async function stepChore(env: Env, chore: Chore): Promise<FollowUps> {
  switch (chore.kind) {
    case "run":
      await destroyRun(env, chore.scope, chore.runId);
      return secondPass(chore);
    case "project":
      return removeProject(env, chore, chore.scope);
    case "organization":
      return removeOrganization(env, chore, chore.scope);
    case "sweep":
      await sweepFiles(env, chore);
      return [];
    case "upgrade":
      return upgradeRuns(env, chore.scope, chore.cursor);
    case "retention":
      return expireRuns(env, chore, chore.scope);
  }
}

/** A call or an upload that was under way may still write after the first. */
function secondPass(chore: Chore): FollowUps {
  return chore.isSecondPass ? [] : [[{ ...chore, isSecondPass: true }, HOUR_MS]];
}

async function removeProject(env: Env, chore: Chore, scope: Scope): Promise<FollowUps> {
  const db = database(env);
  if (await findLiveProject(db, scope)) return [];
  // First, so that no schedule starts another run.
  await destroyAutomation(env, scope);
  await destroyMonitors(env, scope);
  const { items } = await listRuns(env, scope, { limit: RUNS_IN_A_STEP });
  for (const run of items) await destroyRun(env, scope, run.id);
  if (items.length > 0) return [[chore, 0]];
  await removeFiles(env, projectPrefix(scope));
  await destroyTraces(env, scope);
  await destroyDraftings(env, scope);
  await clearJudgeCache(env, scope);
  await quotasOf(env, scope).forgetProject(scope.projectId);
  await deleteProjectRow(db, scope);
  return secondPass(chore);
}

async function removeOrganization(env: Env, chore: Chore, scope: OrganizationScope): Promise<FollowUps> {
  const db = database(env);
  if (await isOrganizationLive(db, scope)) return [];
  // Again, for a project that was created in the same instant.
  await db.batch([hideProjects(db, scope)]);
  const projects = await listProjectScopes(db, scope);
  if (projects.length > 0) {
    const first: FollowUps = projects.map((project) => [{ kind: "project", scope: project }, 0]);
    return [...first, [chore, WAIT_FOR_PROJECTS_MS]];
  }
  await quotasOf(env, scope).destroy();
  await deleteOrganizationRow(db, scope);
  return secondPass(chore);
}

/** A run upgrades itself when it is opened. */
async function upgradeRuns(env: Env, scope: Scope, cursor: string | undefined): Promise<FollowUps> {
  const { items, next_cursor } = await listRuns(env, scope, { limit: RUNS_IN_A_STEP, cursor });
  for (const { id } of items) await runPlan(env, scope, id).catch(unlessRefused);
  return next_cursor ? [[{ kind: "upgrade", scope, cursor: next_cursor }, 0]] : [];
}

async function expireRuns(env: Env, chore: Chore, scope: Scope): Promise<FollowUps> {
  const days = (await findLiveProject(database(env), scope))?.retentionDays;
  if (!days) return [];
  await expireTraces(env, scope);
  const before = new Date(Date.now() - days * 24 * HOUR_MS).toISOString();
  const ids = await expiredRunIds(env, scope, before, RUNS_IN_A_STEP);
  for (const id of ids) await destroyRun(env, scope, id);
  await deleteExpiredExperiments(database(env), scope, before);
  return [[chore, ids.length < RUNS_IN_A_STEP ? HOUR_MS : 0]];
}

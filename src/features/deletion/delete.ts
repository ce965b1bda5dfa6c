import { conflict } from "../../core/errors.ts";
import { auditEntry } from "../../platform/audit.ts";
import { database, type Statement } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Actor, OrganizationScope, Scope } from "../../platform/scope.ts";
import { IN_FORCE, selectBaselines, sourceRunIds } from "../baselines/index.ts";
import { getProject } from "../projects/index.ts";
import { destroyRun, getRun } from "../runs/index.ts";
import type { Chore } from "./chores.ts";
import { janitorOf } from "./janitor-object.ts";
import { hideOrganization, hideProjects } from "./queries.ts";

/** Longer than D1 lets a batch take. */
const AFTER_BATCH_MS = 40_000;

export async function deleteRun(env: Env, scope: Scope, actor: Actor, id: string): Promise<void> {
  const db = database(env);
  const run = await getRun(env, scope, id);
  const baselines = await selectBaselines(db, scope, { statuses: IN_FORCE });
  const own = baselines.find((baseline) => sourceRunIds(baseline).includes(run.id));
  if (own?.status === "active") {
    const fix = "Approve another run, or withdraw the approval, before deleting it.";
    throw conflict("baseline_in_force", `The baseline of "${own.suite}" is made from this run. ${fix}`);
  }
  if (own) {
    throw conflict("baseline_pending", "This run is being approved as a baseline. Wait for that, or cancel the run.");
  }
  const target = { id: run.id, name: `Run ${run.number}` };
  await db.batch([auditEntry(db, scope, actor, { action: "run.deleted", target })]);
  // The janitor finishes what a restart would cut short. It is also done here, so that the next list is without the run.
  await janitorOf(env, scope).plan({ kind: "run", scope, runId: run.id }, 0);
  await destroyRun(env, scope, run.id);
}

export async function deleteProject(env: Env, scope: Scope, actor: Actor): Promise<void> {
  const db = database(env);
  const target = await getProject(env, scope);
  await hideThenRemove(env, { kind: "project", scope }, [
    hideProjects(db, scope),
    auditEntry(db, scope, actor, { action: "project.deleted", target }),
  ]);
}

export async function deleteOrganization(env: Env, scope: OrganizationScope): Promise<void> {
  const db = database(env);
  await hideThenRemove(env, { kind: "organization", scope }, [hideOrganization(db, scope), hideProjects(db, scope)]);
}

/** The chore is planned first and touches only what is hidden, so a crash between any two steps leaves all or nothing. */
async function hideThenRemove(env: Env, chore: Chore, hide: [Statement, ...Statement[]]): Promise<void> {
  const janitor = janitorOf(env, chore.scope);
  await janitor.plan(chore, AFTER_BATCH_MS);
  await database(env).batch(hide);
  await janitor.plan(chore, 0);
}

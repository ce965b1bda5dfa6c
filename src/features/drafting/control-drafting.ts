import type { Drafting } from "../../core/contracts/drafting.ts";
import { auditEntry } from "../../platform/audit.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { recordStoredBytes } from "../identity/index.ts";
import { freezeJudge, inlineJudgeDelete } from "../judges/index.ts";
import { draftingsOf, findDrafting } from "./reach-drafting.ts";

export async function cancelDrafting(env: Env, scope: Scope, id: string): Promise<Drafting> {
  await draftingsOf(env, scope).cancel(id);
  return (await findDrafting(env, scope, id)).view;
}

/** A saved judge is taken as it is now, since whoever resumes may have mended it. */
export async function resumeDrafting(env: Env, scope: Scope, id: string): Promise<Drafting> {
  const { judge } = await findDrafting(env, scope, id);
  await draftingsOf(env, scope).resume(id, judge.name === null ? judge : await freezeJudge(env, scope, judge.id));
  return (await findDrafting(env, scope, id)).view;
}

/** The drafting goes last, so that a deletion that was cut off can be asked for again. */
export async function deleteDrafting(env: Env, scope: Scope, actor: Actor, id: string): Promise<void> {
  const db = database(env);
  const { view } = await findDrafting(env, scope, id);
  await db.batch([auditEntry(db, scope, actor, { action: "drafting.deleted", target: view })]);
  await releaseDrafting(env, scope, id);
  await draftingsOf(env, scope).remove(id);
}

/** Gives up what a drafting holds outside its object: a judge's key, and its share of the quota. */
export async function releaseDrafting(env: Env, scope: Scope, id: string): Promise<void> {
  await database(env).batch([inlineJudgeDelete(env, scope, id)]);
  await recordStoredBytes(env, scope, id, 0);
}

export function destroyDraftings(env: Env, scope: Scope): Promise<void> {
  return draftingsOf(env, scope).destroy();
}

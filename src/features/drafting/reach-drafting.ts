import { notFound } from "../../core/errors.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { type Stub, stubOf } from "../../platform/stub.ts";
import type { DraftingObject } from "./drafting-object.ts";
import type { StoredDrafting } from "./store.ts";

/** The object is named by its project, so no id leads to another tenant's drafting. */
export function draftingsOf(env: Env, scope: Scope): Stub<DraftingObject> {
  return stubOf(env.DRAFTINGS, scope.projectId);
}

export async function findDrafting(env: Env, scope: Scope, id: string): Promise<StoredDrafting> {
  const drafting = await draftingsOf(env, scope).read(id);
  if (!drafting) throw notFound("drafting");
  return drafting;
}

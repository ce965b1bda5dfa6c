import type { Page, PageQuery } from "../../core/contracts/common.ts";
import type { Drafting, Drafts } from "../../core/contracts/drafting.ts";
import { toPage } from "../../platform/db/paging.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { draftingsOf, findDrafting } from "./reach-drafting.ts";

export async function listDraftings(env: Env, scope: Scope, query: PageQuery): Promise<Page<Drafting>> {
  const newestFirst = (await draftingsOf(env, scope).all()).map(({ view }) => view).reverse();
  const older = newestFirst.filter(({ id }) => !query.cursor || id < query.cursor);
  return toPage(older, query, (view) => view);
}

export async function readDrafts(env: Env, scope: Scope, id: string): Promise<Drafts> {
  await findDrafting(env, scope, id);
  return draftingsOf(env, scope).drafts(id);
}

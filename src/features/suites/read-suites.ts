import type { Page, PageQuery } from "../../core/contracts/common.ts";
import type { Suite } from "../../core/contracts/suite.ts";
import { notFound } from "../../core/errors.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { pageSuites, selectSuite } from "./queries.ts";

export async function getSuite(env: Env, scope: Scope, idOrName: string): Promise<Suite> {
  const suite = await selectSuite(database(env), scope, { id: idOrName, name: idOrName });
  if (!suite) throw notFound("suite");
  return suite;
}

export function listSuites(env: Env, scope: Scope, query: PageQuery): Promise<Page<Suite>> {
  return pageSuites(database(env), scope, query);
}

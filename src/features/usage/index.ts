import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { selectUses } from "./queries.ts";
import { type Usage, usageOf } from "./usage.ts";

export { brokenSuites } from "./broken-suites.ts";

/** What uses what in a project. It reads the tables itself, so that any feature may ask. */
export async function loadUsage(env: Env, scope: Scope): Promise<Usage> {
  return usageOf(await selectUses(database(env), scope));
}

import { auditEntry } from "../../platform/audit.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { keyDelete } from "./keys.ts";
import { findJudge, judgeDelete } from "./queries.ts";

export async function deleteJudge(env: Env, scope: Scope, actor: Actor, nameOrId: string): Promise<void> {
  const db = database(env);
  const { id, name } = await findJudge(db, scope, nameOrId);
  await db.batch([
    judgeDelete(db, scope, id),
    keyDelete(db, scope, id),
    auditEntry(db, scope, actor, { action: "judge.deleted", target: { id, name } }),
  ]);
}

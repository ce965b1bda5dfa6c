import { auditEntry } from "../../platform/audit.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { discardImport } from "./baseline-files.ts";
import { deleteBaselines, retireBaselines } from "./queries.ts";
import { findBaseline } from "./read-baselines.ts";

/** An approval stays on record. An imported baseline is only a copy of a file, and is deleted. */
export async function retireBaseline(env: Env, scope: Scope, actor: Actor, id: string): Promise<void> {
  const db = database(env);
  const { status, suite } = await findBaseline(env, scope, id);
  if (status === "retired") return;
  const imported = status === "imported";
  await db.batch([
    (imported ? deleteBaselines : retireBaselines)(db, scope, { id }),
    auditEntry(db, scope, actor, {
      action: imported ? "baseline.deleted" : "baseline.retired",
      target: { id, name: suite },
    }),
  ]);
  if (imported) await discardImport(env, scope, id);
}

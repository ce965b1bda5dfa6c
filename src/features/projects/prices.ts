import type { PriceTable } from "../../core/contracts/project.ts";
import { auditEntry } from "../../platform/audit.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { findPrices, upsertPrices } from "./queries.ts";

export async function loadPrices(env: Env, scope: Scope): Promise<PriceTable> {
  return (await findPrices(database(env), scope)) ?? [];
}

export async function savePrices(env: Env, scope: Scope, actor: Actor, prices: PriceTable): Promise<void> {
  const db = database(env);
  await db.batch([
    upsertPrices(db, scope, prices),
    auditEntry(db, scope, actor, { action: "prices.updated", target: { id: scope.projectId } }),
  ]);
}

import type { TriggerChanges, TriggerInput } from "../../../core/contracts/automation.ts";
import { auditEntry } from "../../../platform/audit.ts";
import { database } from "../../../platform/db/database.ts";
import type { Env } from "../../../platform/env.ts";
import { newId } from "../../../platform/ids.ts";
import type { Actor, Scope } from "../../../platform/scope.ts";
import { secretWrites } from "../../../platform/secrets/index.ts";
import { getSuite } from "../../suites/index.ts";
import { type TriggerRow, triggerRows } from "../queries.ts";
import { replaceSecret } from "../secrets.ts";
import { SCHEMES } from "./schemes.ts";

export async function createTrigger(
  env: Env,
  scope: Scope,
  actor: Actor,
  input: TriggerInput,
): Promise<{ row: TriggerRow; secret: string }> {
  const db = database(env);
  const [suite] = await Promise.all([getSuite(env, scope, input.suite), triggerRows.assertRoom(db, scope)]);
  const { name, scheme, labels = {}, variables = [], enabled = true } = input;
  const row: TriggerRow = {
    id: newId("trg"),
    name,
    suiteId: suite.id,
    scheme,
    labels,
    variables,
    enabled,
    lastRunId: null,
    lastFiredAt: null,
    lastFailure: null,
    createdAt: new Date().toISOString(),
  };
  const secret = SCHEMES[scheme].newSecret();
  await db.batch([
    triggerRows.insert(db, scope, row),
    ...(await secretWrites(env, scope, row.id, { secret })),
    auditEntry(db, scope, actor, { action: "trigger.created", target: row }),
  ]);
  return { row, secret };
}

export async function updateTrigger(
  env: Env,
  scope: Scope,
  actor: Actor,
  id: string,
  { suite, ...changes }: TriggerChanges,
): Promise<TriggerRow> {
  const db = database(env);
  const saved = await triggerRows.find(db, scope, id);
  const suiteId = suite && (await getSuite(env, scope, suite)).id;
  await db.batch([
    triggerRows.update(db, scope, id, { ...changes, suiteId }),
    auditEntry(db, scope, actor, { action: "trigger.updated", target: { id, name: changes.name ?? saved.name } }),
  ]);
  return triggerRows.find(db, scope, id);
}

export async function rotateTriggerSecret(
  env: Env,
  scope: Scope,
  actor: Actor,
  id: string,
): Promise<{ secret: string }> {
  const owner = await triggerRows.find(database(env), scope, id);
  const secret = SCHEMES[owner.scheme].newSecret();
  return replaceSecret(env, scope, actor, { action: "trigger.secret_rotated", owner, secret });
}

import { eq, getTableName } from "drizzle-orm";
import { drizzle } from "drizzle-orm/durable-sqlite";
import { migrate } from "drizzle-orm/durable-sqlite/migrator";
import migrations from "../../../../migrations/run/migrations.js";
import { hasClearCredentials } from "../../../core/credentials/protect-stored.ts";
import { newRunState, type RunState } from "../model/run-state.ts";
import { metadata } from "../model/schema.ts";
import type { Plan } from "../plan.ts";
import type { Tally } from "./tally.ts";

export interface StoredState extends RunState {
  /** 0 until D1 has given the run its number. */
  number: number;
  /** How much of the source has been taken in. */
  admitted: number;
  tally: Tally | null;
  bytesInR2: number;
  /** Its plan is known to hold no credential in clear. */
  credentialsProtected?: boolean;
}

export interface RunMetadata {
  plan: Plan;
  state: StoredState;
}

/** `null` for a run that was never made or has been deleted, which a late message must not bring back. */
export async function openMetadata(storage: DurableObjectStorage): Promise<RunMetadata | null> {
  const tables = storage.sql.exec("SELECT 1 FROM sqlite_master WHERE name = ?", getTableName(metadata));
  if (tables.toArray().length === 0) return null;
  const db = drizzle(storage);
  await migrate(db, migrations);
  const entries = db
    .select()
    .from(metadata)
    .all()
    .map(({ name, value }) => [name, JSON.parse(value)]);
  return entries.length > 0 ? Object.fromEntries(entries) : null;
}

export async function createMetadata(
  storage: DurableObjectStorage,
  plan: Plan,
  owner: string | null,
): Promise<RunMetadata> {
  const db = drizzle(storage);
  await migrate(db, migrations);
  // A schedule or a trigger may start a run in a project that has yet to be upgraded.
  const credentialsProtected = !hasClearCredentials(plan.connector.definition, plan.judge?.base_url);
  const created = {
    plan,
    state: { ...newRunState(owner), number: 0, admitted: 0, tally: null, bytesInR2: 0, credentialsProtected },
  };
  db.insert(metadata)
    .values(Object.entries(created).map(([name, value]) => ({ name, value: JSON.stringify(value) })))
    .run();
  return created;
}

export function writeMetadata(storage: DurableObjectStorage, changes: Partial<RunMetadata>): void {
  for (const [name, value] of Object.entries(changes)) {
    drizzle(storage)
      .update(metadata)
      .set({ value: JSON.stringify(value) })
      .where(eq(metadata.name, name))
      .run();
  }
}

import { drizzle } from "drizzle-orm/durable-sqlite";
import { migrate } from "drizzle-orm/durable-sqlite/migrator";
import migrations from "../../../../migrations/run/migrations.js";
import type { EventType } from "../../../core/contracts/automation.ts";
import type { Failure } from "../../../core/contracts/common.ts";
import type { Run, RunStatus } from "../../../core/contracts/run.ts";
import type { Figures, Verdict } from "../../../core/contracts/verdict.ts";
import { hasClearCredentials } from "../../../core/credentials/protect-stored.ts";
import type { Plan } from "../plan.ts";
import type { Tally } from "./tally.ts";

export interface RunState {
  /** 0 until D1 has given the run its number. */
  number: number;
  status: RunStatus;
  pauseReason: Failure | null;
  /** How much of the source has been taken in. */
  admitted: number;
  /** The embedded command that may advance the run. */
  owner: string | null;
  asking?: Run["progress"]["asking"];
  /** Kept while the run is stopped, so that reading it takes no scan. */
  tally: Tally | null;
  conclusion: { verdict: Verdict; figures: Figures } | null;
  /** A review or an approval has come since the conclusion. */
  outdated: boolean;
  revision: number;
  bytesInR2: number;
  /** Events that have yet to reach the outbox, and the number of changes that D1's summary lacks. */
  events: { id: string; type: EventType }[];
  unpublished: number;
  finishedAt: string | null;
  reviewedAt?: string;
  /** Its plan is known to hold no credential in clear. */
  credentialsProtected?: boolean;
}

export interface Facts {
  plan: Plan;
  state: RunState;
}

/** `null` for a run that was never made or has been deleted, which a late message must not bring back. */
export async function openFacts(storage: DurableObjectStorage): Promise<Facts | null> {
  if (storage.sql.exec("SELECT 1 FROM sqlite_master WHERE name = 'facts'").toArray().length === 0) return null;
  await migrate(drizzle(storage), migrations);
  const rows = storage.sql.exec<{ name: string; value: string }>("SELECT name, value FROM facts").toArray();
  return rows.length > 0 ? (Object.fromEntries(rows.map((row) => [row.name, JSON.parse(row.value)])) as Facts) : null;
}

export async function createFacts(storage: DurableObjectStorage, plan: Plan, owner: string | null): Promise<Facts> {
  await migrate(drizzle(storage), migrations);
  const state: RunState = {
    number: 0,
    status: "queued",
    pauseReason: null,
    admitted: 0,
    owner,
    tally: null,
    conclusion: null,
    outdated: false,
    revision: 0,
    bytesInR2: 0,
    events: [],
    unpublished: 0,
    finishedAt: null,
    // A schedule or a trigger may start a run in a project that has yet to be upgraded.
    credentialsProtected: !hasClearCredentials(plan.connector.definition, plan.judge?.base_url),
  };
  storage.sql.exec("INSERT INTO facts VALUES ('plan', ?), ('state', ?)", JSON.stringify(plan), JSON.stringify(state));
  return { plan, state };
}

export function writeFacts(sql: SqlStorage, { plan, state }: Facts): void {
  sql.exec("UPDATE facts SET value = ? WHERE name = 'plan'", JSON.stringify(plan));
  writeState(sql, state);
}

export function writeState(sql: SqlStorage, state: RunState): void {
  sql.exec("UPDATE facts SET value = ? WHERE name = 'state'", JSON.stringify(state));
}

import { isDeepStrictEqual } from "node:util";
import type { Relay, RelayInput, RelayReport } from "../../core/contracts/relay.ts";
import { conflict } from "../../core/errors.ts";
import { allowedOrigin } from "../../core/relay/allowed-origins.ts";
import { at } from "../../core/validation/error-place.ts";
import { auditEntry } from "../../platform/audit.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import { newId } from "../../platform/ids.ts";
import { relayObject } from "../../platform/outbound/index.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { countRelays, deleteTemporaryRelays, type RelayRow, relayUpsert, selectRelay } from "./queries.ts";
import { presentRelay } from "./read-relays.ts";

const MOST_RELAYS = 500;
const KEEP_TEMPORARY_MS = 24 * 3_600_000;

export async function createRelay(env: Env, scope: Scope, actor: Actor, input: RelayInput): Promise<Relay> {
  if (await selectRelay(database(env), scope, input)) {
    throw conflict("name_taken", `There is already a relay named "${input.name}".`);
  }
  return save(env, scope, actor, undefined, { ...input, temporary: false, lastSeenAt: null });
}

/** Having passed authorization, the report also lets that process keep its connection. */
export async function reportRelay(env: Env, scope: Scope, actor: Actor, report: RelayReport): Promise<Relay> {
  const { instance, ...reported } = report;
  await relayObject(env, scope, report.name).renew(instance);
  const before = await selectRelay(database(env), scope, reported);
  return save(env, scope, actor, before, { ...reported, lastSeenAt: new Date().toISOString() });
}

async function save(
  env: Env,
  scope: Scope,
  actor: Actor,
  before: RelayRow | undefined,
  given: Omit<RelayRow, "id" | "createdAt">,
): Promise<Relay> {
  const db = database(env);
  const allow = given.allow.map((origin, index) => at(`allow[${index}]`, () => allowedOrigin(origin)));
  if (!before) await makeRoom(env, scope);
  const { id, createdAt, temporary } = before ?? { ...given, id: newId("rly"), createdAt: new Date().toISOString() };
  const row = { ...given, id, createdAt, temporary, allow };
  const event = { action: before ? "relay.updated" : "relay.created", target: row, details: { allow } };
  const audited = isDeepStrictEqual(before?.allow, allow) ? [] : [auditEntry(db, scope, actor, event)];
  await db.batch([relayUpsert(db, scope, row), ...audited]);
  return presentRelay(env, scope, row);
}

/** A job that was killed could not delete its relay. */
async function makeRoom(env: Env, scope: Scope): Promise<void> {
  const db = database(env);
  await deleteTemporaryRelays(db, scope, new Date(Date.now() - KEEP_TEMPORARY_MS).toISOString());
  if ((await countRelays(db, scope)) < MOST_RELAYS) return;
  throw conflict("too_many_relays", `A project has at most ${MOST_RELAYS} relays. Delete one that is not used.`);
}

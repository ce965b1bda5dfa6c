import type { Page, PageQuery } from "../../core/contracts/common.ts";
import type { Relay } from "../../core/contracts/relay.ts";
import { refusalAt } from "../../core/validation/error-place.ts";
import { database } from "../../platform/db/database.ts";
import { toPage } from "../../platform/db/paging.ts";
import type { Env } from "../../platform/env.ts";
import { noneCalled } from "../../platform/ids.ts";
import { relayObject } from "../../platform/outbound/index.ts";
import type { Scope } from "../../platform/scope.ts";
import { type RelayRow, selectRelay, selectRelays } from "./queries.ts";

export async function presentRelay(env: Env, scope: Scope, row: RelayRow): Promise<Relay> {
  const { id, name, allow, temporary, lastSeenAt, createdAt } = row;
  const { connections, open_calls } = await relayObject(env, scope, name).status();
  const status = { connected: connections > 0, connections, open_calls };
  return { id, name, allow, temporary, ...status, last_seen_at: lastSeenAt, created_at: createdAt };
}

export async function listRelays(env: Env, scope: Scope, query: PageQuery): Promise<Page<Relay>> {
  const page = toPage(await selectRelays(database(env), scope, query), query, (row) => presentRelay(env, scope, row));
  return { ...page, items: await Promise.all(page.items) };
}

export async function findRelay(env: Env, scope: Scope, nameOrId: string): Promise<RelayRow> {
  const row = await selectRelay(database(env), scope, { name: nameOrId, id: nameOrId });
  if (!row) throw noneCalled("relay", nameOrId);
  return row;
}

/** A run waits for a relay that is away, so a misspelt name must be refused before it starts. */
export async function requireRelay(env: Env, scope: Scope, place: string, name: string): Promise<RelayRow> {
  const row = await selectRelay(database(env), scope, { name });
  if (row) return row;
  const fix = `Check the name, or start it with "plumbline relay --name ${name}".`;
  throw refusalAt(place, "relay_unknown", `This project has no relay named "${name}". ${fix}`);
}

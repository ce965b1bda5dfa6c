import type { Page, PageQuery } from "../../core/contracts/common.ts";
import type { Monitor } from "../../core/contracts/monitor.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { monitorOf } from "./monitor-object.ts";
import { type MonitorRow, monitorRows } from "./queries.ts";

export async function presentMonitor(env: Env, scope: Scope, row: MonitorRow): Promise<Monitor> {
  const { id, name, enabled, settings, createdAt, updatedAt } = row;
  const activity = await monitorOf(env, scope, id).activity(scope, id);
  return { id, name, enabled, ...settings, ...activity, created_at: createdAt, updated_at: updatedAt };
}

export async function getMonitor(env: Env, scope: Scope, id: string): Promise<Monitor> {
  return presentMonitor(env, scope, await monitorRows.find(database(env), scope, id));
}

export async function pageOfMonitors(env: Env, scope: Scope, query: PageQuery): Promise<Page<Monitor>> {
  const page = await monitorRows.page(database(env), scope, query, (row) => row);
  return { ...page, items: await Promise.all(page.items.map((row) => presentMonitor(env, scope, row))) };
}

import type { Page } from "../../core/contracts/common.ts";
import type { Trace, TraceChart, TraceFilter, TraceQuery, TraceRow } from "../../core/contracts/trace.ts";
import { invalid, notFound } from "../../core/errors.ts";
import { assembleTrace } from "../../core/traces/assemble.ts";
import { chartOf, periodOf } from "../../core/traces/chart.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { allShards, shardsFor } from "./reach-shards.ts";
import type { Place } from "./storage/rows.ts";
import type { Shard } from "./storage/shards.ts";

export async function pageOfTraces(env: Env, scope: Scope, query: TraceQuery): Promise<Page<TraceRow>> {
  const { cursor, limit, ...filter } = query;
  const before = cursor ? placeOf(cursor) : null;
  const lists = await Promise.all((await allShards(env, scope)).map((shard) => shard.list(filter, before, limit + 1)));
  const merged = lists.flat().sort((a, b) => b.position - a.position || (a.row.id < b.row.id ? 1 : -1));
  const last = merged.length > limit ? merged[limit - 1] : undefined;
  const items = merged.slice(0, limit).map(({ row }) => row);
  return { items, next_cursor: last ? `${last.position}-${last.row.id}` : null };
}

function placeOf(cursor: string): Place {
  const [, position, id] = /^(\d{1,16})-([\da-f]{32})$/.exec(cursor) ?? [];
  if (!id) throw invalid("invalid_input", "cursor: Send the next_cursor of the page before, as it was given.");
  return { position: Number(position), id };
}

export async function readTrace(shard: Shard, id: string, settledBefore?: number): Promise<Trace | null> {
  const stored = await shard.read(id, settledBefore);
  return stored && assembleTrace(id, JSON.parse(stored.spans), stored.monitors);
}

/** With `settledBefore`, it is found only if its root and all of its spans had come by then. */
export async function findTrace(
  env: Env,
  scope: Scope,
  traceId: string,
  settledBefore?: number,
): Promise<Trace | null> {
  const id = traceId.toLowerCase();
  for (const shard of await shardsFor(env, scope, id)) {
    const trace = await readTrace(shard, id, settledBefore);
    if (trace) return trace;
  }
  return null;
}

export async function storedAmong(env: Env, scope: Scope, ids: string[]): Promise<string[]> {
  const stored = (await Promise.all((await allShards(env, scope)).map((shard) => shard.holds(ids)))).flat();
  return [...new Set(ids)].filter((id) => stored.includes(id));
}

export async function getTrace(env: Env, scope: Scope, id: string): Promise<Trace> {
  const trace = await findTrace(env, scope, id);
  if (!trace) throw notFound("trace");
  return trace;
}

export async function chartTraces(env: Env, scope: Scope, filter: TraceFilter): Promise<TraceChart> {
  const period = periodOf(filter, Date.now());
  const within = { ...filter, from: new Date(period.from).toISOString(), to: new Date(period.to).toISOString() };
  const cells = await Promise.all((await allShards(env, scope)).map((shard) => shard.chart(within, period.step)));
  return chartOf(cells.flat(), period);
}

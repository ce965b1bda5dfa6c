import type { MonitorSettings } from "../../core/contracts/monitor.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { type ArrivalQuery, type ShardAddress, shardAt, shardsOf } from "../traces/index.ts";
import type { Cursors, DueTrace, MonitorState } from "./state.ts";

/** A root ends last, so a trace without one is mostly still running. But its root may be in a service that is not traced. */
const ROOT_WAIT_MS = 300_000;

type Look = Pick<ArrivalQuery, "settledBefore" | "hasRoot" | "retriesErrors"> & { from?: string };

interface Found {
  due: DueTrace[];
  cursors: Cursors;
  hasMore: boolean;
  lastAt: number;
}

const keyOf = ({ slot, generation }: ShardAddress): string => `${slot}/${generation}`;

/** Cursors past everything that has arrived. */
export async function cursorsAtEnd(env: Env, scope: Scope): Promise<Cursors> {
  const ends = (await shardsOf(env, scope)).map(async (at) => [keyOf(at), await shardAt(env, scope, at).lastChunk()]);
  return Object.fromEntries(await Promise.all(ends));
}

/** Fills the empty queue with traces that have settled. Returns whether more new ones wait, and whether any do. */
export async function findDue(
  env: Env,
  state: MonitorState,
  settings: MonitorSettings,
  mayBackfill: boolean,
): Promise<{ isBehind: boolean; hasMore: boolean }> {
  const shards = await shardsOf(env, state.scope);
  const look = (cursors: Cursors, query: Look): Promise<Found> => lookAt(env, state, settings, shards, cursors, query);
  const settledBefore = Date.now() - settings.settle_seconds * 1000;
  const backfill = mayBackfill ? state.backfill : null;
  const [rooted, rootless, old] = await Promise.all([
    look(state.rooted, { settledBefore, hasRoot: true, retriesErrors: false }),
    look(state.rootless, { settledBefore: settledBefore - ROOT_WAIT_MS, hasRoot: false, retriesErrors: false }),
    backfill &&
      look(backfill.cursors, {
        settledBefore: Math.min(settledBefore, backfill.until),
        retriesErrors: true,
        from: backfill.from,
      }),
  ]);
  const fresh = [...rooted.due, ...rootless.due];
  const freshIds = new Set(fresh.map(({ id }) => id));
  state.queue = [...fresh, ...(old?.due.filter(({ id }) => !freshIds.has(id)) ?? [])];
  state.rooted = rooted.cursors;
  state.rootless = rootless.cursors;
  state.lastTraceAt = Math.max(state.lastTraceAt ?? 0, rooted.lastAt) || null;
  // Unless another was asked for meanwhile.
  if (backfill && old && state.backfill === backfill) {
    state.backfill = old.hasMore || settledBefore < backfill.until ? { ...backfill, cursors: old.cursors } : null;
  }
  return { isBehind: rooted.hasMore, hasMore: [rooted, rootless, old].some((found) => found?.hasMore) };
}

async function lookAt(
  env: Env,
  { scope, id: monitorId }: MonitorState,
  { filter, sample_rate: sampleRate }: MonitorSettings,
  shards: ShardAddress[],
  cursors: Cursors,
  { from, ...look }: Look,
): Promise<Found> {
  const query = { ...look, monitorId, sampleRate, filter: { ...filter, from } };
  const found = await Promise.all(
    shards.map(async (shard) => {
      const after = cursors[keyOf(shard)] ?? 0;
      return { shard, ...(await shardAt(env, scope, shard).arrivals({ ...query, after })) };
    }),
  );
  const due = found.flatMap(({ shard, due }) => due.map((trace) => ({ ...trace, shard })));
  return {
    due: due
      .sort((a, b) => a.receivedAt - b.receivedAt)
      .map(({ id, shard }) => ({ id, shard, isBackfill: look.retriesErrors })),
    cursors: Object.fromEntries(found.map(({ shard, after }) => [keyOf(shard), after])),
    hasMore: found.some(({ hasMore }) => hasMore),
    lastAt: Math.max(0, ...found.map(({ lastAt }) => lastAt)),
  };
}

import { isTraceId } from "../../core/traces/trace-id.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { catalogOf } from "./storage/catalog-object.ts";
import { type Shard, shardAt, slotOf } from "./storage/shards.ts";

export async function allShards(env: Env, scope: Scope): Promise<Shard[]> {
  return (await catalogOf(env, scope).shards()).map((address) => shardAt(env, scope, address));
}

/** Those that may hold the trace, newest first. */
export async function shardsFor(env: Env, scope: Scope, traceId: string): Promise<Shard[]> {
  if (!isTraceId(traceId)) return [];
  const addresses = (await catalogOf(env, scope).shards()).filter(({ slot }) => slot === slotOf(traceId));
  return addresses.toReversed().map((address) => shardAt(env, scope, address));
}

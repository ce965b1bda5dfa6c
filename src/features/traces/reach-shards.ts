import { isTraceId } from "../../core/traces/trace-id.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { catalogOf } from "./storage/catalog-object.ts";
import { type Shard, type ShardAddress, shardAt, slotOf } from "./storage/shards.ts";

export function shardsOf(env: Env, scope: Scope): Promise<ShardAddress[]> {
  return catalogOf(env, scope).shards();
}

export async function allShards(env: Env, scope: Scope): Promise<Shard[]> {
  return (await shardsOf(env, scope)).map((address) => shardAt(env, scope, address));
}

/** Those that may hold the trace, newest first. */
export async function shardsFor(env: Env, scope: Scope, traceId: string): Promise<Shard[]> {
  if (!isTraceId(traceId)) return [];
  const addresses = (await shardsOf(env, scope)).filter(({ slot }) => slot === slotOf(traceId));
  return addresses.toReversed().map((address) => shardAt(env, scope, address));
}

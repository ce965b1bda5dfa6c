import type { Env } from "../../../platform/env.ts";
import type { Scope } from "../../../platform/scope.ts";
import { type Stub, stubOf } from "../../../platform/stub.ts";
import type { TraceShardObject } from "./shard-object.ts";

// A trace's id picks one of a project's slots. Each slot is a series of shards in time: when one is full, it keeps
// taking the late spans of its own traces and passes new traces on to the next. So a trace is whole in one shard.

/** Stored traces are found by this number, so it cannot change. */
export const SLOTS = 4;

export type Shard = Stub<TraceShardObject>;

export interface ShardAddress {
  slot: number;
  generation: number;
}

/** The generations of a slot that may hold traces. */
export interface Series {
  first: number;
  last: number;
}

/** The project is part of the name, so another's trace can be neither read nor added to. */
export function shardAt(env: Env, scope: Scope, { slot, generation }: ShardAddress): Shard {
  return stubOf(env.TRACE_SHARDS, `${scope.projectId}/${slot}/${generation}`);
}

/** From the id's last digits, which W3C has be the random ones. */
export function slotOf(traceId: string): number {
  return Number.parseInt(traceId.slice(-2), 16) % SLOTS;
}

export function addressesOf(slots: Series[]): ShardAddress[] {
  return slots.flatMap(({ first, last }, slot) =>
    Array.from({ length: last - first + 1 }, (_, index) => ({ slot, generation: first + index })),
  );
}

import type { Failure } from "../../core/contracts/common.ts";
import type { MonitorActivity, MonitorAlert } from "../../core/contracts/monitor.ts";
import { newWatch, troubleOf, type Watch } from "../../core/monitors/watch.ts";
import type { Scope } from "../../platform/scope.ts";
import type { ShardAddress } from "../traces/index.ts";

/** For each shard, the last chunk that has been looked through. */
export type Cursors = Record<string, number>;

export interface DueTrace {
  id: string;
  shard: ShardAddress;
  isBackfill: boolean;
}

/** All that a monitor's object stores. It is written whole, so a cursor never moves without the traces that it passed. */
export interface MonitorState {
  scope: Scope;
  id: string;
  rooted: Cursors;
  /** Trails the other, for the traces whose root span never came. */
  rootless: Cursors;
  backfill: { cursors: Cursors; from?: string; until: number } | null;
  queue: DueTrace[];
  /** Of what it scores and how. Scores from before a change are not compared with those after. */
  fingerprint: string;
  watch: Watch;
  counts: MonitorActivity["counts"];
  lastTraceAt: number | null;
  problem: Failure | null;
  /** Passes in a row that ended in a fault. */
  setbacks: number;
  /** Newest first. The first `unpublished` of them are not in the outbox yet. */
  alerts: MonitorAlert[];
  unpublished: number;
}

/** Apart from the rest, since it is written before every call to the judge. */
export type Spending = MonitorActivity["today"] & { day: string };

export function newState(scope: Scope, id: string): MonitorState {
  return {
    ...{ scope, id, rooted: {}, rootless: {}, backfill: null, queue: [], fingerprint: "", watch: newWatch() },
    counts: { passed: 0, failed: 0, errored: 0, unscored: 0 },
    ...{ lastTraceAt: null, problem: null, setbacks: 0, alerts: [], unpublished: 0 },
  };
}

export function spendingToday(stored: Spending | undefined): Spending {
  const day = new Date().toISOString().slice(0, 10);
  return stored?.day === day ? stored : { day, judge_calls: 0, over_cap: 0 };
}

export function activityOf(state: MonitorState, { day: _, ...today }: Spending): MonitorActivity {
  return {
    counts: state.counts,
    today,
    last_trace_at: state.lastTraceAt === null ? null : new Date(state.lastTraceAt).toISOString(),
    problem: state.problem ?? troubleOf(state.watch),
    backfilling: state.backfill !== null || state.queue.some(({ isBackfill }) => isBackfill),
    alerts: state.alerts,
  };
}

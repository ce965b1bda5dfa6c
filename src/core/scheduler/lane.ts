import type { Failure } from "../contracts/common.ts";
import { type Health, newHealth } from "./outage.ts";
import { newPace, type Pace } from "./pace.ts";
import type { Refusals } from "./refusals.ts";
import type { Work } from "./step.ts";

/** Cloudflare lets an object wait for six connections and silently holds the seventh; one is kept for R2. */
export const CALLS_PER_CALLER = 5;

export interface LaneLimits {
  /** Whom the lane calls, as the subject of a sentence: "The endpoint". */
  party: string;
  concurrency: number;
  maxRetries: number;
  /** Whether its steps count against the organization's quotas. */
  metered: boolean;
}

/** The steps that call one party, which are limited and paced together. */
export interface Lane<Data> extends LaneLimits {
  name: string;
  ready: Work<Data>[];
  /** Ready too, and holding a slot in this lane or another, so they go first. */
  continuing: Work<Data>[];
  /** Slots in use, by steps in flight and by work that holds one. */
  open: number;
  /** The same for each Caller. */
  callers: number[];
  /** The size of the latest replies: it goes up at once, and down by halves. */
  expectedReply: number;
  /** A step has come to a good end here since this start. */
  answered: boolean;
  pace: Pace;
  refusals: Refusals;
  health: Health;
  /** The last refusal or failure that made the whole lane wait. */
  reason: Failure | null;
}

export function callerCount(concurrency: number): number {
  return Math.ceil(concurrency / CALLS_PER_CALLER);
}

export function newLane<Data>(name: string, limits: LaneLimits): Lane<Data> {
  return {
    ...limits,
    name,
    ready: [],
    continuing: [],
    open: 0,
    callers: new Array<number>(callerCount(limits.concurrency)).fill(0),
    expectedReply: 0,
    answered: false,
    pace: newPace(),
    refusals: new Map(),
    health: newHealth(),
    reason: null,
  };
}

/** Why the lane makes no calls just now, or only probes. */
export function waitingReason<Data>({ pace, health, reason, party }: Lane<Data>, now: number): Failure | null {
  if (!reason) return null;
  if (health.outage?.wayIsDown) return reason;
  if (health.outage) {
    return { code: "outage", message: `${party} is failing every call, so the run waits for it. ${reason.message}` };
  }
  return now < pace.blockedUntil ? reason : null;
}

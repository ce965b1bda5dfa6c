import type { Work } from "./step.ts";

/** Tells an outage from cases that fail by themselves. In an outage one call at a time probes, and none uses a retry. */
export interface Health {
  /** Work whose last call here failed. That it fails again is no news of the lane. */
  failing: Set<number>;
  /** How many others have failed in a row. */
  streak: number;
  outage: Outage | null;
  hadOutage: boolean;
  /** An outage was put down to the cases themselves, so no other begins until a call works. */
  dismissed: boolean;
}

interface Outage {
  since: number;
  /** It is not the party that is down but the way to it, which costs nothing to try often. */
  wayIsDown: boolean;
  probes: number;
  /** Never, while a probe is in flight. */
  nextProbeAt: number;
}

export const FAILURES_IN_A_ROW = 5;
const FIRST_PROBE_MS = 500;
const LONGEST_PROBE_MS = 8_000;
const WAY_PROBE_MS = 1_000;

export function newHealth(): Health {
  return { failing: new Set(), streak: 0, outage: null, hadOutage: false, dismissed: false };
}

export function beginOutage(health: Health, now: number, wayIsDown: boolean): Outage {
  health.outage = { since: now, wayIsDown, probes: 0, nextProbeAt: 0 };
  health.hadOutage ||= !wayIsDown;
  awaitNextProbe(health.outage, now);
  return health.outage;
}

export function awaitNextProbe(outage: Outage, now: number): void {
  const waitMs = outage.wayIsDown ? WAY_PROBE_MS : Math.min(LONGEST_PROBE_MS, FIRST_PROBE_MS * 2 ** outage.probes);
  outage.nextProbeAt = now + waitMs;
}

export function noteProbe(outage: Outage): void {
  outage.probes += 1;
  outage.nextProbeAt = Number.POSITIVE_INFINITY;
}

/** The party replied. A call from before the outage began does not show that it is over. */
export function noteUp(health: Health, id: number, startedAt: number): void {
  health.failing.delete(id);
  if (health.outage && startedAt <= health.outage.since) return;
  Object.assign(health, { streak: 0, outage: null, dismissed: false });
}

/** Cases that break the system tend to lie together, so probes take untried ones from both ends in turn. */
export function probeIndex<Data>({ failing, outage }: Health, ready: Work<Data>[]): number {
  if (!outage || outage.wayIsDown) return 0;
  const isUntried = ({ id }: Work<Data>): boolean => !failing.has(id);
  return Math.max(0, outage.probes % 2 === 0 ? ready.findLastIndex(isUntried) : ready.findIndex(isUntried));
}

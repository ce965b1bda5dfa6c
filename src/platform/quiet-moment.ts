// Calls are timed on the thread that also parses and scores. A reply that arrives during that work is noticed only after
// it, and our own time would be reported as the endpoint's. So the isolate's long work takes turns with its calls.
import { pauseAfter } from "./time-share.ts";

interface TimedCall {
  startedAt: number;
  expectedMs: number;
}

interface Waiter {
  costMs(): number;
  go(): void;
}

/** Shorter work just runs. Longer work runs one piece at a time, with the network read in between. */
const LIGHT_MS = 1;
/** Work that could add more than both of these to a call's latency waits for that call to end. */
const HARMLESS_MS = 12;
const HARMLESS_SHARE = 0.07;
/** Neither side may starve the other: held calls go together once a second, and work waits this long for calls. */
const CALLS_GO_EVERY_MS = 1_000;
const LONGEST_WAIT_MS = 3_000;
/** Whoever was to wake a waiter may be an object that has gone away, so each also looks for itself. */
const LOOK_MS = 25;

const timedCalls = new Set<TimedCall>();
const waiters: Waiter[] = [];
let busyUntil = 0;
let blockedSince: number | null = null;

/** Resolves when synchronous work of about that many milliseconds may follow. */
export async function quietMoment(costMs: () => number): Promise<void> {
  if (costMs() < LIGHT_MS) return;
  const { promise, resolve } = Promise.withResolvers<void>();
  const looking = setInterval(passTurn, 4 * LOOK_MS);
  waiters.push({ costMs, go: resolve });
  // Replies that came with this one are read first.
  setTimeout(passTurn);
  await promise;
  clearInterval(looking);
  const startedAt = Date.now();
  setTimeout(() => {
    const pauseMs = pauseAfter(Date.now() - startedAt);
    if (pauseMs > 0) setTimeout(endTurn, pauseMs);
    else endTurn();
  });
}

/** Runs a call whose latency is reported, and which is likely to take `expectedMs`. */
export async function timed<Value>(expectedMs: number, call: () => Promise<Value>): Promise<Value> {
  const goesAt = Math.ceil(Date.now() / CALLS_GO_EVERY_MS) * CALLS_GO_EVERY_MS;
  while (waiters[0] && disturbs(waiters[0].costMs(), expectedMs) && Date.now() < goesAt) await scheduler.wait(LOOK_MS);
  const timedCall = { startedAt: Date.now(), expectedMs };
  timedCalls.add(timedCall);
  try {
    return await call();
  } finally {
    timedCalls.delete(timedCall);
    if (blockedSince !== null) passTurn();
  }
}

function endTurn(): void {
  busyUntil = 0;
  passTurn();
}

function passTurn(): void {
  const now = Date.now();
  const [next] = waiters;
  if (!next || now < busyUntil) return;
  const costMs = next.costMs();
  const isInTheWay = ({ startedAt, expectedMs }: TimedCall): boolean =>
    disturbs(costMs, Math.max(expectedMs, now - startedAt));
  if (costMs > HARMLESS_MS && [...timedCalls].some(isInTheWay)) {
    blockedSince ??= now;
    if (now - blockedSince < LONGEST_WAIT_MS) return;
  }
  [blockedSince, busyUntil] = [null, now + LONGEST_WAIT_MS];
  waiters.shift();
  next.go();
}

function disturbs(costMs: number, latencyMs: number): boolean {
  return costMs > Math.max(HARMLESS_MS, HARMLESS_SHARE * latencyMs);
}

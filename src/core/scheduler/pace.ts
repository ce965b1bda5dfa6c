/**
 * How fast calls may start. An occasional 429 changes nothing. More than that is a limit: calls wait as told and go on
 * at the rate that was being accepted, which rises gently at first and steeply later, until the limit is met again.
 */
export interface Pace {
  /** Accepted calls earn it, and a refusal that it pays for is an occasional one. */
  credit: number;
  blockedUntil: number;
  /** Calls a second at `windowStart`; `null` is no limit. */
  rate: number | null;
  nextStartAt: number;
  /** Too few calls got through to judge the rate by, so each success raises it. */
  probing: boolean;
  /** Calls started and refused since then, from which the accepted rate is worked out. */
  windowStart: number | null;
  started: number;
  refused: number;
  /** Since when, and through how many waits, every call has been refused. */
  refusedSince: number | null;
  waits: number;
}

const CALLS_PER_CREDIT = 5;
const MOST_CREDIT = 4 * CALLS_PER_CREDIT;
const SLOWEST_RATE = 2;
const DOUBLING_MS = 5_000;
const WINDOW_MS = 20_000;
const CALLS_TO_JUDGE_BY = 5;
/** Timers fire late; starts that were due within this long may catch up. */
const SLACK_MS = 50;
const LONGEST_GUESSED_WAIT_MS = 30_000;

export function newPace(): Pace {
  const window = { windowStart: null, started: 0, refused: 0 };
  return {
    credit: 0,
    blockedUntil: 0,
    rate: null,
    nextStartAt: 0,
    probing: false,
    refusedSince: null,
    waits: 0,
    ...window,
  };
}

export function earliestStart(pace: Pace): number {
  return Math.max(pace.blockedUntil, pace.nextStartAt);
}

export function noteStart(pace: Pace, now: number): void {
  if (pace.windowStart === null) {
    openWindow(pace, now, null);
  } else if (pace.refused > 0 && !wasOccasional(pace)) {
    const accepted = Math.max(0, pace.started - pace.refused);
    pace.probing = accepted < CALLS_TO_JUDGE_BY;
    openWindow(pace, now, Math.max(SLOWEST_RATE, (accepted * 1000) / Math.max(1, now - pace.windowStart)));
  } else if (pace.refused > 0 || now - pace.windowStart > WINDOW_MS) {
    openWindow(pace, now, null);
  }
  pace.started += 1;
  if (pace.rate === null) return;
  const growth = 2 ** (((now - (pace.windowStart ?? now)) / DOUBLING_MS) ** 2);
  pace.nextStartAt = Math.max(pace.nextStartAt, now - SLACK_MS) + 1000 / (pace.rate * growth);
}

export function noteAccepted(pace: Pace): void {
  pace.credit = Math.min(MOST_CREDIT, pace.credit + 1);
  pace.refusedSince = null;
  pace.waits = 0;
  if (pace.probing && pace.rate !== null) pace.rate *= 1.25;
}

/** Whether a refusal is an occasional one, for which only its own call need wait. */
export function spendsCredit(pace: Pace, now: number): boolean {
  if (pace.credit < CALLS_PER_CREDIT || now < pace.blockedUntil) return false;
  pace.credit -= CALLS_PER_CREDIT;
  return true;
}

/** `waitMs` is what the server asked for, if it did. */
export function noteLimit(pace: Pace, now: number, waitMs: number | null): void {
  const wasBlocked = now < pace.blockedUntil;
  pace.refused += 1;
  pace.refusedSince ??= now;
  if (!wasBlocked) pace.waits += 1;
  const guess = wasBlocked ? 0 : Math.min(LONGEST_GUESSED_WAIT_MS, 500 * 2 ** pace.waits);
  pace.blockedUntil = Math.max(pace.blockedUntil, now + Math.max(SLACK_MS, waitMs ?? guess));
}

/** A refusal can come back before the answers that would have paid for it. */
function wasOccasional({ rate, refusedSince, refused, started }: Pace): boolean {
  return rate === null && refusedSince === null && refused * CALLS_PER_CREDIT <= started - refused;
}

function openWindow(pace: Pace, now: number, rate: number | null): void {
  Object.assign(pace, { windowStart: now, started: 0, refused: 0, rate });
}

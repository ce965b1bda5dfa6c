const SECOND = 1_000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;

/** Quick at first, for a receiver that is being deployed; about three days in all. */
const WAITS_MS = [
  ...[2, 5, 10, 30].map((seconds) => seconds * SECOND),
  ...[1, 5, 30].map((minutes) => minutes * MINUTE),
  ...[2, 5, 10, 14, 20, 24].map((hours) => hours * HOUR),
];

/** The wait after the given number of failures in a row, or null once it is time to give up. */
export function retryWaitMs(failures: number, requestedMs: number | null): number | null {
  const wait = WAITS_MS[failures - 1];
  return wait === undefined ? null : Math.max(wait, Math.min(requestedMs ?? 0, 24 * HOUR));
}

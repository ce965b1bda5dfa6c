// One thread serves every tenant of an isolate, and workerd reads the network only when that thread has nothing else to
// do. Awaiting storage is not enough, since on one machine that is the same thread. So long work pauses on a timer.

/** Work goes on for about this long before it pauses. */
export const SLICE_MS = 40;
const PAUSE_SHARE = 0.05;
const LONGEST_PAUSE_MS = 20;

/** A read that meets a piece of work this long is still answered within 250 ms. */
const HARMLESS_MS = 150;
/** With this much rest for each millisecond beyond that, fewer than one read in twenty meets the excess. */
const REST_FACTOR = 25;
const LONGEST_REST_MS = 120_000;
/** An organization counts as present for this long after a request. */
const PRESENT_MS = 10_000;

/** The last two organizations to send a request, which is enough to tell anyone whether another is present. */
let visitors: { organizationId: string; at: number }[] = [];
const restsUntil = new Map<string, number>();

/** Long enough for the requests that came during that much work to be taken up. */
export function pauseAfter(spentMs: number): number {
  return spentMs < SLICE_MS ? 0 : Math.min(LONGEST_PAUSE_MS, spentMs * PAUSE_SHARE);
}

/** For a long loop to await as it goes. Mostly there is nothing to wait for. */
export function pauser(): () => Promise<void> | undefined {
  let since = Date.now();
  async function pause(milliseconds: number): Promise<void> {
    await scheduler.wait(milliseconds);
    since = Date.now();
  }
  return () => {
    const milliseconds = pauseAfter(Date.now() - since);
    return milliseconds > 0 ? pause(milliseconds) : undefined;
  };
}

export function noteRequest(organizationId: string, now: number): void {
  const other = visitors.find((visitor) => visitor.organizationId !== organizationId);
  visitors = [{ organizationId, at: now }, ...(other ? [other] : [])];
}

/** For work that cannot be cut into slices, such as one search with a pattern. */
export function noteWork(organizationId: string, spentMs: number, now: number): void {
  if (spentMs <= HARMLESS_MS) return;
  for (const [id, until] of restsUntil) if (until <= now) restsUntil.delete(id);
  restsUntil.set(organizationId, now + Math.min(LONGEST_REST_MS, (spentMs - HARMLESS_MS) * REST_FACTOR));
}

/** Whether its costly work must wait. Alone on the server, it never must. */
export function mustRest(organizationId: string, now: number): boolean {
  if ((restsUntil.get(organizationId) ?? 0) <= now) return false;
  return visitors.some((visitor) => visitor.organizationId !== organizationId && now - visitor.at < PRESENT_MS);
}

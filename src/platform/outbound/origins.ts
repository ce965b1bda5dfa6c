import { messageOf } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";

/** What this isolate has lately seen of one origin. */
export interface Origin {
  /** Of its last reply. */
  latencyMs: number;
  /** At most this many connections to it are kept alive, and only until that time. */
  kept: number;
  keptUntil: number;
  resets: number;
  /** A request that was reset has worked when sent again. */
  resendsWork: boolean;
}

const KEPT_ALIVE_MS = 10_000;
/** A connection that was dead already fails within a round trip. */
const RESET_WITHIN_MS = 2_000;
/** A request that alone is reset each time is the cause of it. */
const RESENDS_ALONE = 3;
/** Unless it was only the first to meet many dead connections, which the requests behind it show within this time. */
const OTHERS_WITHIN_MS = 500;
const MOST_RESENDS = 100;
const MAX_ORIGINS = 1_000;

const origins = new Map<string, Origin>();

export function originOf({ origin: name }: URL): Origin {
  const known = origins.get(name);
  if (known) return known;
  if (origins.size >= MAX_ORIGINS) origins.clear();
  const origin = { latencyMs: 0, kept: 0, keptUntil: 0, resets: 0, resendsWork: false };
  origins.set(name, origin);
  return origin;
}

/** When a reply begins, and when it ends. */
export function keepAlive(origin: Origin): void {
  origin.keptUntil = Date.now() + KEPT_ALIVE_MS;
}

/**
 * A server may close a kept-alive connection just as it is used again. The runtime neither says whether one was reused
 * nor lets us ask for a new one, so the request is sent again until the dead ones are used up, as browsers do.
 */
export async function onLiveConnection(origin: Origin, send: () => Promise<Response>): Promise<Response> {
  const resetsBefore = origin.resets;
  for (let resends = 0; ; resends += 1) {
    const sentAt = Date.now();
    try {
      const response = await send();
      origin.resendsWork ||= resends > 0;
      if (response.headers.get("connection") !== "close") origin.kept = Math.min(origin.kept + 1, LIMITS.concurrency);
      keepAlive(origin);
      return response;
    } catch (error) {
      const wasReset = /^Network connection lost/i.test(messageOf(error)) && Date.now() - sentAt < RESET_WITHIN_MS;
      const isAlone = !origin.resendsWork && origin.resets - resetsBefore === resends;
      const mayBeReused = origin.kept > 0 && sentAt < origin.keptUntil;
      if (!wasReset || !mayBeReused || resends >= MOST_RESENDS) throw error;
      origin.kept -= 1;
      origin.resets += 1;
      if (isAlone && resends >= RESENDS_ALONE) {
        await scheduler.wait(OTHERS_WITHIN_MS);
        if (!origin.resendsWork) throw error;
      }
    }
  }
}

import type { FailedCall } from "./call.ts";

const MOST_KEPT = 100;

/** Asks once for each key, however many calls wait. A failure is passed to them all, and is not kept. */
export function sharedLookup<Found extends object>(): (
  key: string,
  look: () => Promise<Found | FailedCall>,
) => Promise<Found | FailedCall> {
  const known = new Map<string, Promise<Found | FailedCall>>();
  return async (key, look) => {
    if (known.size > MOST_KEPT) known.clear();
    const pending = known.get(key) ?? look();
    known.set(key, pending);
    const found = await pending;
    if ("error" in found && known.get(key) === pending) known.delete(key);
    return found;
  };
}

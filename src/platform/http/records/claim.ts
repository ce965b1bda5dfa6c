import { conflict } from "../../../core/errors.ts";
import type { Database } from "../../db/database.ts";
import type { Sealed } from "../../secrets/cipher.ts";
import type { Grant } from "../endpoint.ts";
import { insertClaim } from "./queries.ts";

const WAITS_MS = [25, 50, 100, 200, 400, 800, 1600, 3200, 3200, 0];

/** Takes the key, and gives `null`; or waits for the request that has it, and gives the reply that it left. */
export async function claim(
  db: Database,
  scope: Grant["scope"],
  key: string,
  lifetimeMs: number,
): Promise<Sealed | null> {
  for (const waitMs of WAITS_MS) {
    const { isMine, reply } = await insertClaim(db, scope, key, lifetimeMs);
    if (isMine || reply) return reply;
    await scheduler.wait(waitMs);
  }
  throw conflict(
    "request_in_progress",
    "An earlier request for this is still under way, or was cut off. See whether it took effect before you try again.",
  );
}

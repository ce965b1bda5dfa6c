import { join } from "node:path";
import { isBusy, openSqlite } from "./sqlite.ts";

// A command that goes through another holds a shared lock, so that the other stays until it is done.

export interface HeldLock {
  release(): void;
}

/** Null while the store's owner is leaving. */
export function tryVisit(dataDir: string): HeldLock | null {
  return tryHold(dataDir, "BEGIN; SELECT count(*) FROM sqlite_schema");
}

/** Null while a guest is present. */
export function tryShutOutGuests(dataDir: string): HeldLock | null {
  return tryHold(dataDir, "BEGIN EXCLUSIVE");
}

function tryHold(dataDir: string, statement: string): HeldLock | null {
  const database = openSqlite(join(dataDir, "guests"));
  try {
    database.exec(`PRAGMA journal_mode = MEMORY; ${statement}`);
    return { release: () => database.close() };
  } catch (error) {
    database.close();
    if (isBusy(error)) return null;
    throw error;
  }
}

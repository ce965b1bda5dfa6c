import { randomBytes } from "node:crypto";
import { existsSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { join } from "node:path";

export interface Disk {
  isFull(): boolean;
}

const FULL_BELOW_BYTES = 4_000_000;
const RESERVE_BYTES = 8_000_000;
const RESERVE_FILE = "reserve";

/**
 * SQLite needs room even to delete. So work stops a little before the store's disk is full, and a server `keepsReserve`:
 * a file that it gives up when something else fills the disk.
 */
export function watchDisk(dataDir: string, keepsReserve: boolean, freeBytes = (): number => freeIn(dataDir)): Disk {
  const reserve = join(dataDir, RESERVE_FILE);
  let hasReserve = existsSync(reserve);
  let gaveUpReserve = false;

  function isFull(): boolean {
    const free = freeBytes();
    if (free < FULL_BELOW_BYTES) {
      rmSync(reserve, { force: true });
      [hasReserve, gaveUpReserve] = [false, gaveUpReserve || hasReserve];
      return true;
    }
    // The room that the reserve left is for deleting, and must not count as free.
    if (free < 2 * FULL_BELOW_BYTES + RESERVE_BYTES) return gaveUpReserve;
    // Random, since a file system may compress.
    if (keepsReserve && !hasReserve) writeFileSync(reserve, randomBytes(RESERVE_BYTES));
    [hasReserve, gaveUpReserve] = [hasReserve || keepsReserve, false];
    return false;
  }

  isFull();
  return { isFull };
}

export function diskBinding(disk: Disk): {
  type: "node-handler";
  handler(request: IncomingMessage, response: ServerResponse): void;
} {
  return {
    type: "node-handler",
    handler: (_request, response) => void response.writeHead(disk.isFull() ? 507 : 204).end(),
  };
}

function freeIn(folder: string): number {
  const { bavail, bsize, blocks } = statfsSync(folder);
  // Some network and virtual file systems report no size at all.
  return blocks === 0 ? Number.POSITIVE_INFINITY : bavail * bsize;
}

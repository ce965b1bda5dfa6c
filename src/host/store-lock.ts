import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type AppError, conflict, invalid, messageOf } from "../core/errors.ts";
import { isBusy, openSqlite } from "./sqlite.ts";

/** What the process that holds a store tells other commands, so that they can go through it. */
export interface StoreOwner {
  pid: number;
  url: string;
  embedded: boolean;
}

export interface StoreLock {
  readonly dataDir: string;
  announce(owner: StoreOwner): void;
  release(): void;
}

/**
 * Takes the store, or gives null while another process has it. The lock is SQLite's, and so the operating
 * system's: it ends with the process, however that ends.
 */
export function tryLockStore(dataDir: string): StoreLock | null {
  createStoreFolder(dataDir);
  const database = openSqlite(join(dataDir, "lock"));
  try {
    database.exec("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE");
  } catch (error) {
    database.close();
    if (isBusy(error)) return null;
    throw unusable(dataDir, error);
  }
  const ownerFile = join(dataDir, "owner.json");
  rmSync(ownerFile, { force: true });
  return {
    dataDir,
    announce(owner) {
      writeFileSync(`${ownerFile}.new`, JSON.stringify(owner));
      renameSync(`${ownerFile}.new`, ownerFile);
    },
    release() {
      if (!database.isOpen) return;
      rmSync(ownerFile, { force: true });
      database.close();
    },
  };
}

export function lockStore(dataDir: string): StoreLock {
  const lock = tryLockStore(dataDir);
  if (lock) return lock;
  const owner = readStoreOwner(dataDir);
  const holder = owner ? `process ${owner.pid} (${owner.url})` : "another process";
  throw conflict("store_in_use", `The store ${dataDir} is in use by ${holder}. Stop it, or name another with --data.`);
}

/** Null while the owner is still starting. */
export function readStoreOwner(dataDir: string): StoreOwner | null {
  try {
    return JSON.parse(readFileSync(join(dataDir, "owner.json"), "utf8"));
  } catch {
    return null;
  }
}

function createStoreFolder(dataDir: string): void {
  if (existsSync(join(dataDir, "lock"))) return;
  try {
    const created = mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    // The default store sits in the user's repository, and holds the master key.
    if (created) writeFileSync(join(dataDir, ".gitignore"), "*\n");
    writeFileSync(join(dataDir, "lock"), "", { flag: "a" });
  } catch (error) {
    throw unusable(dataDir, error);
  }
}

function unusable(dataDir: string, cause: unknown): AppError {
  const message = `Cannot keep a store in ${dataDir}: ${messageOf(cause)}. Name a writable folder with --data.`;
  return invalid("store_unusable", message);
}

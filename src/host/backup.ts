import { existsSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { create, extractSync } from "tar";
import { conflict, invalid, messageOf } from "../core/errors.ts";
import { MASTER_KEY_FILE, readMasterKey } from "./master-key.ts";
import { migrateStore, STATE_FOLDER, storeExists } from "./migrate.ts";
import type { StoreLock } from "./store-lock.ts";

// A backup is a gzipped tar of the store's folder. Its version is the list of migrations in its database.

/** A store is many databases, which agree with each other only while the lock keeps them still. */
export function packStore(
  { dataDir }: StoreLock,
  withKey: boolean,
): { archive: AsyncIterable<Uint8Array>; holdsKey: boolean } {
  const holdsKey = withKey && existsSync(join(dataDir, MASTER_KEY_FILE));
  const entries = holdsKey ? [MASTER_KEY_FILE, STATE_FOLDER] : [STATE_FOLDER];
  return { archive: create({ cwd: dataDir, gzip: true, portable: true, strict: true }, entries), holdsKey };
}

/** The store appears only once the whole archive has proved good. */
export function unpackStore({ dataDir }: StoreLock, file: string): { hasKey: boolean } {
  if (existsSync(join(dataDir, STATE_FOLDER))) {
    throw conflict(
      "store_exists",
      `${dataDir} already holds a store. Move it away, or name another folder with --data.`,
    );
  }
  const staging = mkdtempSync(join(dataDir, "restoring-"));
  try {
    extractInto(staging, file);
    migrateStore(staging, file);
    for (const name of [MASTER_KEY_FILE, STATE_FOLDER]) {
      if (existsSync(join(staging, name))) renameSync(join(staging, name), join(dataDir, name));
    }
    return { hasKey: readMasterKey(dataDir) !== null };
  } finally {
    rmSync(staging, { recursive: true, force: true, maxRetries: 3 });
  }
}

function extractInto(folder: string, file: string): void {
  const refusal = (cause: string): Error =>
    invalid("invalid_backup", `${file} cannot be restored: ${cause}. Give a whole file that "plumbline backup" wrote.`);
  try {
    extractSync({
      file,
      cwd: folder,
      strict: true,
      preserveOwner: false,
      filter: (_, entry) => "type" in entry && (entry.type === "File" || entry.type === "Directory"),
    });
  } catch (error) {
    throw refusal(messageOf(error));
  }
  if (!storeExists(folder)) throw refusal("it holds no store");
}

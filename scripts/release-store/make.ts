import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packStore } from "../../src/host/backup.ts";
import { databasePath, STATE_FOLDER } from "../../src/host/migrate.ts";
import { openSqlite } from "../../src/host/sqlite.ts";
import { lockStore } from "../../src/host/store-lock.ts";
import { startTestServer } from "../../src/testing/server/server.ts";
import { fillStore } from "./fill.ts";
import { MANIFEST_FILE, type ReleaseManifest, STORE_FILE } from "./release.ts";
import { recordReplies } from "./replies.ts";

/** Their rows last only moments, or until an older store is first opened. */
const PASSING_TABLES = ["outbox", "pending_upgrades"];
/** They store nothing, or only what an older release left in them. */
const STATELESS_OBJECTS = /-(Caller|Relay|Grants|DatasetSweeper)Object$/;

/** Writes a backup of a small store with every kind of record, and what this version reads from it. */
export async function makeReleaseStore(folder: string): Promise<void> {
  const dataDir = mkdtempSync(join(tmpdir(), "plumbline-release-"));
  try {
    const manifest = await fillAndRead(dataDir);
    assert.deepEqual(emptyTables(dataDir), [], "Give these tables a row in scripts/release-store/fill.ts.");
    assert.deepEqual(unusedObjects(dataDir), [], "Use these objects in scripts/release-store/fill.ts.");
    mkdirSync(folder, { recursive: true });
    const lock = lockStore(dataDir);
    await writeFile(join(folder, STORE_FILE), packStore(lock, true).archive).finally(lock.release);
    await writeFile(join(folder, MANIFEST_FILE), `${JSON.stringify(manifest)}\n`);
  } finally {
    rmSync(dataDir, { recursive: true, force: true });
  }
}

async function fillAndRead(dataDir: string): Promise<ReleaseManifest> {
  const server = await startTestServer({ dataDir, openSignup: true });
  try {
    const { manifest, cookie, records } = await fillStore(server);
    return { ...manifest, replies: await recordReplies(server.url, cookie, records) };
  } finally {
    await server.stop();
  }
}

function unusedObjects(dataDir: string): string[] {
  const folder = join(dataDir, STATE_FOLDER, "do");
  const isUsed = (name: string): boolean => readdirSync(join(folder, name)).some((file) => /^[\da-f]{64}\./.test(file));
  return readdirSync(folder).filter((name) => !STATELESS_OBJECTS.test(name) && !isUsed(name));
}

function emptyTables(dataDir: string): string[] {
  const database = openSqlite(databasePath(dataDir));
  const tables = database.prepare("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB '_*'").all();
  const empty = tables
    .map(({ name }) => String(name))
    .filter((name) => !PASSING_TABLES.includes(name) && !database.prepare(`SELECT 1 FROM "${name}"`).get());
  database.close();
  return empty;
}

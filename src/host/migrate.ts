import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { conflict, invalid } from "../core/errors.ts";
import { PACKAGE_FILES } from "./package-files.ts";
import { openSqlite } from "./sqlite.ts";

/** The folder of a store in which Miniflare keeps D1, R2 and the objects. */
export const STATE_FOLDER = "state";

/** Miniflare names the file after a hash of the database's id, which is its binding's name: `DB`. */
const DATABASE_FILE =
  "d1/miniflare-D1DatabaseObject/e7352547963de7050bd7d94658afc4fe78b61811b7815da12d90be8e863abf4d.sqlite";

export function databasePath(dataDir: string): string {
  return join(dataDir, STATE_FOLDER, DATABASE_FILE);
}

export function storeExists(dataDir: string): boolean {
  return existsSync(databasePath(dataDir));
}

export function requireStore(dataDir: string): void {
  if (storeExists(dataDir)) return;
  throw invalid("store_missing", `There is no store in ${dataDir}. Name the one that you used before with --data.`);
}

/**
 * Brings D1 up to date, recording each step as `wrangler d1 migrations apply` does. It writes to the file itself,
 * before workerd starts, because opening a store wakes alarms whose code expects the new tables.
 */
export function migrateStore(dataDir: string, storeName = dataDir): void {
  const path = databasePath(dataDir);
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const database = openSqlite(path, { enableForeignKeyConstraints: false });
  try {
    database.exec(`BEGIN; CREATE TABLE IF NOT EXISTS d1_migrations (
      id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT UNIQUE, applied_at TIMESTAMP DEFAULT CURRENT_TIMESTAMP NOT NULL)`);
    const rows = database.prepare("SELECT name FROM d1_migrations").all();
    const applied = rows.map((row) => String(row.name));
    for (const name of pendingMigrations(storeName, applied)) {
      database.exec(readFileSync(join(PACKAGE_FILES.migrations, name), "utf8"));
      database.prepare("INSERT INTO d1_migrations (name) VALUES (?)").run(name);
    }
    database.exec("COMMIT");
  } finally {
    database.close();
  }
}

function pendingMigrations(storeName: string, applied: string[]): string[] {
  const known = readdirSync(PACKAGE_FILES.migrations).filter((name) => name.endsWith(".sql"));
  const unknown = applied.find((name) => !known.includes(name));
  if (unknown) {
    const cause = `The store in ${storeName} was written by a newer version of Plumbline (it has migration ${unknown}).`;
    throw conflict("store_too_new", `${cause} Upgrade Plumbline, or restore a backup made by this version.`);
  }
  return known.filter((name) => !applied.includes(name)).sort();
}

import { readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { STATE_FOLDER } from "./migrate.ts";

/** A database with no table is one page long. */
const EMPTY_BYTES = 4_096;
/** One that has just been created has yet to get its log. */
const SETTLED_MS = 2_000;

/** workerd empties a deleted run's database, but leaves its file. Older releases left one for each Caller too. */
export async function removeEmptyFiles(dataDir: string): Promise<void> {
  const objects = join(dataDir, STATE_FOLDER, "do");
  await rm(join(objects, "plumbline-CallerObject"), { recursive: true, force: true });
  await removeEmptyIn(join(objects, "plumbline-RunObject"));
  // Each job that brings a relay of its own has a new object.
  await removeEmptyIn(join(objects, "plumbline-RelayObject"));
}

async function removeEmptyIn(folder: string): Promise<void> {
  const names = new Set(await readdir(folder));
  for (const name of names) {
    if (!/^[\da-f]{64}\.sqlite$/.test(name) || names.has(`${name}-wal`)) continue;
    const { size, mtimeMs } = await stat(join(folder, name));
    if (size <= EMPTY_BYTES && mtimeMs < Date.now() - SETTLED_MS) await rm(join(folder, name));
  }
}

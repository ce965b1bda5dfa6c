import { resolve, sep } from "node:path";
import { invalid } from "../../core/errors.ts";
import { packStore, unpackStore } from "../../host/backup.ts";
import { requireStore } from "../../host/migrate.ts";
import { lockStore } from "../../host/store-lock.ts";
import { openFile, writeWhole } from "../files.ts";
import type { GlobalOptions } from "../options.ts";
import { print } from "../terminal.ts";

const OWNER_ONLY = 0o600;

export async function backup(path: string, options: GlobalOptions & { key: boolean }): Promise<void> {
  refuseServer(options);
  requireStore(options.data);
  if (resolve(path).startsWith(resolve(options.data) + sep)) {
    throw invalid("backup_in_store", `${path} is inside the store. Keep a backup somewhere else.`);
  }
  const lock = lockStore(options.data);
  try {
    const { archive, holdsKey } = packStore(lock, options.key);
    await writeWhole(path, archive, OWNER_ONLY);
    const key = holdsKey
      ? "It holds the master key, so guard it as you do the store."
      : "It lacks the master key, without which its secrets cannot be read.";
    print(`Wrote ${path}. ${key}`);
  } finally {
    lock.release();
  }
}

export async function restore(path: string, options: GlobalOptions): Promise<void> {
  refuseServer(options);
  await openFile(path, Number.POSITIVE_INFINITY);
  const lock = lockStore(options.data);
  try {
    const { hasKey } = unpackStore(lock, path);
    print(`Restored ${path} into ${options.data}.`);
    if (!hasKey) print("It has no master key. Put master.key in that folder, or set PLUMBLINE_MASTER_KEY.");
  } finally {
    lock.release();
  }
}

function refuseServer({ url }: GlobalOptions): void {
  if (url) throw invalid("store_only", "This command works on a store on this machine. Use --data in place of --url.");
}

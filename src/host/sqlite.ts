import type { DatabaseSync, DatabaseSyncOptions } from "node:sqlite";

const SQLITE_BUSY = 5;

export function openSqlite(path: string, options: DatabaseSyncOptions = {}): DatabaseSync {
  // Node 22 announces on loading that the module is experimental, which tells a user nothing.
  const { emitWarning } = process;
  process.emitWarning = () => {};
  const sqlite = process.getBuiltinModule("node:sqlite");
  process.emitWarning = emitWarning;
  return new sqlite.DatabaseSync(path, options);
}

export function isBusy(error: unknown): boolean {
  return (error as { errcode?: number }).errcode === SQLITE_BUSY;
}

import { createHmac, randomBytes } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { invalid } from "../core/errors.ts";

export const MASTER_KEY_FILE = "master.key";
const KEY_LIST = /^[A-Za-z0-9+/]{43}=(,[A-Za-z0-9+/]{43}=)*$/;

export function generateMasterKey(): string {
  return randomBytes(32).toString("base64");
}

/** The current key, then any older ones that a rotation has not finished with, separated by commas. */
export function readMasterKey(dataDir: string): string | null {
  const file = join(dataDir, MASTER_KEY_FILE);
  const fromEnvironment = process.env.PLUMBLINE_MASTER_KEY;
  if (!fromEnvironment && !existsSync(file)) return null;
  const keys = (fromEnvironment || readFileSync(file, "utf8")).trim();
  if (KEY_LIST.test(keys)) return keys;
  const place = fromEnvironment ? "PLUMBLINE_MASTER_KEY" : file;
  throw invalid("master_key_invalid", `${place} must hold 32 bytes in base64, as "openssl rand -base64 32" prints.`);
}

export function requireMasterKey(dataDir: string): string {
  const keys = readMasterKey(dataDir);
  if (keys) return keys;
  const fix = `Put ${MASTER_KEY_FILE} back, or set PLUMBLINE_MASTER_KEY.`;
  throw invalid("master_key_missing", `The store ${dataDir} has no master key to read its secrets with. ${fix}`);
}

export function writeMasterKey(dataDir: string, keys: string): void {
  const file = join(dataDir, MASTER_KEY_FILE);
  writeFileSync(`${file}.new`, `${keys}\n`, { mode: 0o600, flush: true });
  renameSync(`${file}.new`, file);
}

/** Whoever can read the master key operates the server, so there is no second secret to keep. */
export function operatorTokenOf(keys: string): string {
  const [current = ""] = keys.split(",");
  return createHmac("sha256", Buffer.from(current, "base64")).update("plumbline operator token").digest("base64url");
}

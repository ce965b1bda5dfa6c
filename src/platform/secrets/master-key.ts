import { createHmac } from "node:crypto";
import type { Env } from "../env.ts";

const KEY_BYTES = 32;

/** The current master key first, then those being rotated out. */
export function masterKeys(env: Pick<Env, "MASTER_KEY">): [Buffer, ...Buffer[]] {
  const [current, ...older] = (env.MASTER_KEY ?? "").split(",").map((key) => Buffer.from(key.trim(), "base64"));
  if (!current || [current, ...older].some((key) => key.length !== KEY_BYTES)) {
    throw new Error("MASTER_KEY must be 32 bytes in base64, or several such keys separated by commas.");
  }
  return [current, ...older];
}

/** Each use gets a key of its own, so that no use can reveal or forge another's. */
export function deriveKey(masterKey: Buffer, purpose: string): Buffer {
  return createHmac("sha256", masterKey).update(purpose).digest();
}

export function keyIdOf(masterKey: Buffer): string {
  return deriveKey(masterKey, "key id").toString("hex", 0, 8);
}

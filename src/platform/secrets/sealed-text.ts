import { writeAll } from "../db/database.ts";
import type { Env } from "../env.ts";
import type { Scope } from "../scope.ts";
import { seal, unseal } from "./cipher.ts";
import { deriveKey, keyIdOf, masterKeys } from "./master-key.ts";
import { readSecrets, secretWrites, TEXT_KEY } from "./store.ts";

const OWNER = "text";
const MAX_REMEMBERED = 10_000;

const stored = new Set<string>();

/**
 * For a secret that is kept outside the table, where rotation cannot reach it. Its key comes from the master key, and
 * a copy of that key lies in the table, so the text can be read once that master key is gone.
 */
export async function sealText(env: Env, scope: Scope, name: string, text: string): Promise<string> {
  const key = textKey(masterKeys(env)[0], scope);
  const { keyId, sealed } = await seal(key, { projectId: scope.projectId, owner: OWNER, name }, text);
  if (!stored.has(keyId)) {
    await writeAll(env, await secretWrites(env, scope, holderOf(keyId), { [TEXT_KEY]: key.toString("base64") }));
    if (stored.size >= MAX_REMEMBERED) stored.clear();
    stored.add(keyId);
  }
  return `${keyId}.${sealed}`;
}

export async function unsealText(env: Env, scope: Scope, name: string, text: string): Promise<string> {
  const [keyId = "", sealed = ""] = text.split(".");
  // Version 0.2.0-pre sealed texts with the master key itself.
  const keys = masterKeys(env).flatMap((key) => [textKey(key, scope), key]);
  if (!keys.some((key) => keyIdOf(key) === keyId)) {
    const copy = (await readSecrets(env, scope, holderOf(keyId)))[TEXT_KEY];
    if (copy) keys.push(Buffer.from(copy, "base64"));
  }
  return unseal(keys, { projectId: scope.projectId, owner: OWNER, name, keyId, sealed });
}

function textKey(masterKey: Buffer, { projectId }: Scope): Buffer {
  return deriveKey(masterKey, `texts of ${projectId}`);
}

function holderOf(keyId: string): string {
  return `${OWNER}:${keyId}`;
}

import type { Env } from "../env.ts";
import type { Scope } from "../scope.ts";
import { seal, unseal } from "./cipher.ts";
import { masterKeys } from "./master-key.ts";

const OWNER = "text";

/** For a short-lived secret that is kept outside the table, and so is lost when the master key changes. */
export async function sealText(env: Env, { projectId }: Scope, name: string, text: string): Promise<string> {
  const { keyId, sealed } = await seal(masterKeys(env)[0], { projectId, owner: OWNER, name }, text);
  return `${keyId}.${sealed}`;
}

export function unsealText(env: Env, { projectId }: Scope, name: string, text: string): Promise<string> {
  const [keyId = "", sealed = ""] = text.split(".");
  return unseal(masterKeys(env), { projectId, owner: OWNER, name, keyId, sealed });
}

import type { JudgeDefinition, JudgeSettings } from "../../core/contracts/judge.ts";
import { protectAddress } from "../../core/credentials/protect-address.ts";
import { SECRET_MASK } from "../../core/credentials/scrub.ts";
import { refusalAt } from "../../core/validation/error-place.ts";
import { type Database, database, type Statement } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { readSecrets, secretDeletes, secretWrites } from "../../platform/secrets/index.ts";
import { destinationOf } from "./providers/address.ts";

/** With its key, which is empty if it has none, and with its whole address. */
export type CompleteJudge = JudgeSettings & { api_key: string };

/** A suite's id also owns the secrets of its inline connector. */
function ownerOf(holder: string): string {
  return `${holder}:judge`;
}

/** Where the whole of an address that holds a key is stored. */
function addressName(shown: JudgeSettings): string {
  return `${destinationOf(shown)} as ${shown.base_url}`;
}

/**
 * Fills in what a definition leaves empty or masked. Secrets are stored under the origin that they were typed for, so
 * no edit, and no run that froze an older address, can send them elsewhere.
 */
export async function withStoredKey(
  env: Env,
  scope: Scope,
  holder: string | null,
  definition: JudgeDefinition,
): Promise<CompleteJudge> {
  const given = definition.api_key?.replace(/^Bearer /i, "");
  const keepsKey = !given && definition.api_key !== null;
  const isMasked = definition.base_url?.includes(SECRET_MASK);
  const stored = holder !== null && (keepsKey || isMasked) ? await readSecrets(env, scope, ownerOf(holder)) : {};
  const api_key = given || (keepsKey && stored[destinationOf(definition)]) || "";
  if (!isMasked) return { ...definition, api_key };
  const base_url = stored[addressName(definition)];
  if (base_url) return { ...definition, base_url, api_key };
  throw refusalAt("base_url", "judge_key_required", `Type the address again, with its key in place of ${SECRET_MASK}.`);
}

/** The same, and refuses a judge that cannot work without a key. */
export async function completeJudge(
  env: Env,
  scope: Scope,
  holder: string | null,
  definition: JudgeDefinition,
): Promise<CompleteJudge> {
  const complete = await withStoredKey(env, scope, holder, definition);
  if (!complete.api_key && (!definition.base_url || definition.provider === "azure")) {
    throw refusalAt("api_key", "judge_key_required", `A judge at ${destinationOf(definition)} needs your key for it.`);
  }
  return complete;
}

export function secretsOf({ api_key, base_url = "" }: CompleteJudge): string[] {
  return [api_key, ...protectAddress(base_url, api_key).secrets].filter(Boolean);
}

export function keyDelete(db: Database, scope: Scope, holder: string): Statement {
  return secretDeletes(db, scope, ownerOf(holder));
}

/** What may be stored in clear and returned, and the writes that replace the holder's secrets with the rest. */
export async function storeJudge(
  env: Env,
  scope: Scope,
  holder: string,
  { api_key, ...settings }: CompleteJudge,
): Promise<{ kept: JudgeSettings; writes: Statement[] }> {
  const { base_url } = settings;
  const kept = base_url ? { ...settings, base_url: protectAddress(base_url, api_key).shown } : settings;
  const secrets = {
    ...(api_key && { [destinationOf(kept)]: api_key }),
    ...(base_url && base_url !== kept.base_url && { [addressName(kept)]: base_url }),
  };
  const writes = await secretWrites(env, scope, ownerOf(holder), secrets);
  return { kept, writes: [keyDelete(database(env), scope, holder), ...writes] };
}

import type { JudgeDefinition, JudgeSettings } from "../../core/contracts/judge.ts";
import { refusalAt } from "../../core/validation/error-place.ts";
import { type Database, database, type Statement } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { readSecrets, secretDeletes, secretWrites } from "../../platform/secrets/index.ts";
import { destinationOf } from "./providers/address.ts";

/** A suite's id also owns the secrets of its inline connector. */
function ownerOf(holder: string): string {
  return `${holder}:judge`;
}

/**
 * A key is stored under the origin that it was typed for, so no edit, and no run that froze an older address, can
 * send it elsewhere. Empty if there is none for this origin.
 */
export async function readKey(env: Env, scope: Scope, holder: string, settings: JudgeSettings): Promise<string> {
  return (await readSecrets(env, scope, ownerOf(holder)))[destinationOf(settings)] ?? "";
}

/** The key that a definition gives or, if it leaves that empty, the one stored for its origin. */
export async function resolveKey(
  env: Env,
  scope: Scope,
  holder: string | null,
  definition: JudgeDefinition,
): Promise<string> {
  const keepsStored = holder !== null && definition.api_key !== null;
  const given = definition.api_key?.replace(/^Bearer /i, "");
  const key = given || (keepsStored ? await readKey(env, scope, holder, definition) : "");
  if (!key && (!definition.base_url || definition.provider === "azure")) {
    throw refusalAt("api_key", "judge_key_required", `A judge at ${destinationOf(definition)} needs your key for it.`);
  }
  return key;
}

export function keyDelete(db: Database, scope: Scope, holder: string): Statement {
  return secretDeletes(db, scope, ownerOf(holder));
}

export async function keyWrites(
  env: Env,
  scope: Scope,
  holder: string,
  settings: JudgeSettings,
  key: string,
): Promise<Statement[]> {
  const writes = key ? await secretWrites(env, scope, ownerOf(holder), { [destinationOf(settings)]: key }) : [];
  return [keyDelete(database(env), scope, holder), ...writes];
}

import type { FrozenJudge, JudgeSettings } from "../../core/contracts/judge.ts";
import { protectAddress } from "../../core/credentials/protect-address.ts";
import { createScrubber } from "../../core/credentials/scrub.ts";
import { unlessRefused } from "../../core/errors.ts";
import { database, type Statement } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import type { Protected } from "../../platform/secrets/index.ts";
import { secretsOf, storeJudge, withStoredKey } from "./keys.ts";
import { findJudge, judgeUpdate } from "./queries.ts";

export async function protectSavedJudge(env: Env, scope: Scope, id: string): Promise<Statement[]> {
  const db = database(env);
  const row = await findJudge(db, scope, id);
  const found = await protectStoredJudge(env, scope, id, row.settings);
  if (!found) return [];
  const lastTest = createScrubber(found.secrets).json(row.lastTest);
  return [judgeUpdate(db, scope, { ...row, settings: found.kept, lastTest }), ...found.writes];
}

/** Makes a secret of a key in a stored judge's address, which `keeper` then holds. `null` if it has none. */
export async function protectStoredJudge(
  env: Env,
  scope: Scope,
  holder: string,
  settings: JudgeSettings,
  keeper = holder,
): Promise<Protected<JudgeSettings> | null> {
  const { base_url } = settings;
  if (!base_url) return null;
  const api_key = (await withStoredKey(env, scope, holder, settings).catch(unlessRefused))?.api_key ?? "";
  if (protectAddress(base_url, api_key).secrets.length === 0) return null;
  const complete = { ...settings, api_key };
  return { ...(await storeJudge(env, scope, keeper, complete)), secrets: secretsOf(complete) };
}

/** The same for a run. If the judge's address is no longer the run's, the run gets a copy of its own. */
export async function protectFrozenJudge(
  env: Env,
  scope: Scope,
  runId: string,
  frozen: FrozenJudge,
): Promise<Protected<FrozenJudge> | null> {
  const found = await protectStoredJudge(env, scope, frozen.id, frozen, runId);
  if (!found) return null;
  const kept = { ...frozen, base_url: found.kept.base_url };
  const shared = await withStoredKey(env, scope, frozen.id, kept).catch(unlessRefused);
  if (shared?.base_url === frozen.base_url) return { ...found, kept, writes: [] };
  return { ...found, kept: { ...kept, id: runId } };
}

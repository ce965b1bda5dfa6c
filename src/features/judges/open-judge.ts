import type { FrozenJudge, Judge, JudgeDefinition } from "../../core/contracts/judge.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { askThroughCache } from "./cache.ts";
import { ask } from "./calling/ask.ts";
import { embed } from "./calling/embed.ts";
import { openSession } from "./calling/session.ts";
import { completeJudge, withStoredKey } from "./keys.ts";

interface JudgeOptions {
  /** For repeats and extra attempts, which neither read the cache nor write to it. */
  bypassCache?: boolean;
  signal?: AbortSignal;
}

export type OpenJudge = (options?: JudgeOptions) => Judge;

/** Reads the key and the prices once. What it returns serves any number of concurrent calls. */
export async function openJudge(env: Env, scope: Scope, frozen: FrozenJudge): Promise<OpenJudge> {
  const session = await openSession(env, scope, await withStoredKey(env, scope, frozen.id, frozen));
  return ({ bypassCache, signal } = {}) => ({
    ask: (question) =>
      frozen.cache && !bypassCache
        ? askThroughCache(env, scope, session, question, signal)
        : ask(session, question, signal),
    embed: (texts) => embed(session, texts, signal),
  });
}

/** With the key that the definition holds. Nothing is stored or cached. */
export async function openUnsavedJudge(env: Env, scope: Scope, definition: JudgeDefinition): Promise<Judge> {
  const session = await openSession(env, scope, await completeJudge(env, scope, null, definition));
  return { ask: (question) => ask(session, question), embed: (texts) => embed(session, texts) };
}

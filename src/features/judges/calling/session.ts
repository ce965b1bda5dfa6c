import type { TokenUsage } from "../../../core/contracts/answer.ts";
import type { JudgeSettings } from "../../../core/contracts/judge.ts";
import { createScrubber } from "../../../core/credentials/scrub.ts";
import { costOf } from "../../../core/response/cost.ts";
import type { Env } from "../../../platform/env.ts";
import { guardedFetch } from "../../../platform/outbound/index.ts";
import type { Scope } from "../../../platform/scope.ts";
import { loadPrices } from "../../projects/index.ts";
import { type CompleteJudge, secretsOf } from "../keys.ts";
import { loadProvider } from "../providers/load-provider.ts";
import type { OptionalParameter, Provider } from "../providers/provider.ts";

/** What the calls to one judge share. */
export interface Session {
  env: Env;
  settings: JudgeSettings;
  apiKey: string;
  provider: Provider;
  fetch: typeof fetch;
  /** What this server has refused, so that only the first calls pay for finding out. */
  refused: Set<OptionalParameter>;
  /** Settings that were changed or left out before sending. */
  warnings: Set<string>;
  scrub(text: string): string;
  /** By the first of the names that has a price. */
  costOf(models: string[], usage: TokenUsage | null): number | null;
}

export async function openSession(env: Env, scope: Scope, judge: CompleteJudge): Promise<Session> {
  const { api_key: apiKey, ...settings } = judge;
  const [provider, prices] = await Promise.all([loadProvider(settings.provider), loadPrices(env, scope)]);
  return {
    env,
    settings,
    apiKey,
    provider,
    fetch: guardedFetch(env, { scope, relay: settings.relay }),
    refused: new Set(),
    warnings: new Set(),
    scrub: createScrubber(secretsOf(judge)).text,
    costOf: (models, usage) =>
      models.map((model) => costOf(prices, model, usage)).find((cost) => cost !== null) ?? null,
  };
}

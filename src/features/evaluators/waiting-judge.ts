import type { FrozenJudge, Judge, JudgeDefinition, JudgeFault, JudgeSettings } from "../../core/contracts/judge.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { spendCalls } from "../identity/index.ts";
import { openJudge, openUnsavedJudge } from "../judges/index.ts";

const MOST_RETRIES = 2;
const LONGEST_WAIT_MS = 10_000;
const FIRST_BACKOFF_MS = 500;

/** A judge outside any run, for a trial or a monitor: it counts its calls, and retries briefly. */
export async function openWaitingJudge(
  env: Env,
  scope: Scope,
  settings: FrozenJudge | JudgeDefinition,
  beforeCall?: () => void,
): Promise<Judge> {
  const judge =
    "id" in settings ? (await openJudge(env, scope, settings))() : await openUnsavedJudge(env, scope, settings);

  async function retrying<Reply extends { kind: "replied" | "embedded" }>(
    call: () => Promise<Reply | JudgeFault>,
  ): Promise<Reply | JudgeFault> {
    for (let retries = 0; ; retries += 1) {
      beforeCall?.();
      await spendCalls(env, scope, 1);
      const outcome = await call();
      const wait = "error" in outcome ? waitBeforeRetry(outcome, retries, settings) : null;
      if (wait === null) return outcome;
      await scheduler.wait(wait);
    }
  }

  return {
    ask: (question) => retrying(() => judge.ask(question)),
    embed: (texts) => retrying(() => judge.embed(texts)),
  };
}

function waitBeforeRetry(fault: JudgeFault, retries: number, { max_retries }: JudgeSettings): number | null {
  if (retries >= Math.min(max_retries, MOST_RETRIES)) return null;
  const backoff = FIRST_BACKOFF_MS * 2 ** retries;
  if (fault.kind === "failed") return fault.retryable ? backoff : null;
  if (fault.kind === "exhausted") return null;
  const wait = fault.wait_ms ?? backoff;
  return wait <= LONGEST_WAIT_MS ? wait : null;
}

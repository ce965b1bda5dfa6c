import type { FrozenEvaluator } from "../../../../core/contracts/evaluator.ts";
import type { Trace } from "../../../../core/contracts/trace.ts";
import type { Scorer } from "../../../../core/scoring/index.ts";
import type { Env } from "../../../../platform/env.ts";
import { compileConnector, type Sessions } from "../../../connectors/index.ts";
import { openScorer } from "../../../evaluators/index.ts";
import { type OpenJudge, openJudge } from "../../../judges/index.ts";
import { findTrace } from "../../../traces/index.ts";
import type { Packed } from "../../model/records.ts";
import { pack, runPrefix, unpack } from "../../storage/packed.ts";
import { CheckPacer } from "./check-pacer.ts";
import type { CallerPlan } from "./messages.ts";

/** What the steps of a Caller session share. The connector and the judge are opened when first needed. */
export class StepContext {
  readonly plan: CallerPlan;
  readonly signal: AbortSignal;
  readonly sessions: () => Promise<Sessions>;
  readonly judge: () => Promise<OpenJudge | null>;
  readonly checks: CheckPacer;
  readonly #env: Env;
  readonly #prefix: string;
  readonly #scorers = new Map<string, () => Promise<Scorer>>();

  constructor(env: Env, plan: CallerPlan, signal: AbortSignal) {
    this.plan = plan;
    this.signal = signal;
    this.sessions = untilItWorks(async () => {
      const sessions = await compileConnector(env, plan.scope, plan.connector);
      signal.addEventListener("abort", () => void sessions.disconnect());
      return sessions;
    });
    this.judge = untilItWorks(async () => plan.judge && openJudge(env, plan.scope, plan.judge));
    this.checks = new CheckPacer(plan.scope.organizationId, signal);
    this.#env = env;
    this.#prefix = runPrefix(plan.scope, plan.id);
  }

  scorer(evaluator: FrozenEvaluator): Promise<Scorer> {
    const key = evaluator.secret_holder ?? "";
    const open =
      this.#scorers.get(key) ?? untilItWorks(() => openScorer(this.#env, this.plan.scope, evaluator, this.signal));
    this.#scorers.set(key, open);
    return open();
  }

  pack<Value extends object>(value: Value, options?: { deflate: boolean }): Promise<Packed<Value>> {
    return pack(this.#env, this.#prefix, value, options);
  }

  trace(id: string, settledBefore: number): Promise<Trace | null> {
    return findTrace(this.#env, this.plan.scope, id, settledBefore);
  }

  async unpack<Value>(packed: Packed<Value> | null): Promise<Value | null> {
    return packed && unpack(this.#env, this.#prefix, packed);
  }
}

/** Remembers a success and forgets a failure. */
function untilItWorks<Value>(open: () => Promise<Value>): () => Promise<Value> {
  let opening: Promise<Value> | null = null;
  return () => {
    opening ??= open().catch((error) => {
      opening = null;
      throw error;
    });
    return opening;
  };
}

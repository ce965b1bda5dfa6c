import type { Env } from "../../../../platform/env.ts";
import { type ConnectorSession, openConnector } from "../../../connectors/index.ts";
import { type OpenJudge, openJudge } from "../../../judges/index.ts";
import { type Packed, pack, runPrefix, unpack } from "../../storage/packed.ts";
import type { CallerPlan } from "./caller-object.ts";

/** What the steps of a shift share. The connector and the judge are opened when first needed. */
export class Workbench {
  readonly plan: CallerPlan;
  readonly signal: AbortSignal;
  readonly connector: () => Promise<ConnectorSession>;
  readonly judge: () => Promise<OpenJudge | null>;
  readonly #env: Env;
  readonly #prefix: string;

  constructor(env: Env, plan: CallerPlan, signal: AbortSignal) {
    this.plan = plan;
    this.signal = signal;
    this.connector = untilItWorks(() => openConnector(env, plan.scope, plan.connector));
    this.judge = untilItWorks(async () => plan.judge && openJudge(env, plan.scope, plan.judge));
    this.#env = env;
    this.#prefix = runPrefix(plan.scope, plan.id);
  }

  pack<Value extends object>(value: Value): Promise<Packed<Value>> {
    return pack(this.#env, this.#prefix, value);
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

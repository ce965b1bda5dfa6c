import { DurableObject } from "cloudflare:workers";
import type { Env } from "../../../../platform/env.ts";
import type { Plan } from "../../plan.ts";
import type { Task, TaskReport } from "../task.ts";
import { Shift } from "./shift.ts";

declare module "../../../../platform/env.ts" {
  interface Env {
    CALLERS: DurableObjectNamespace<CallerObject>;
  }
}

export type CallerPlan = Pick<
  Plan,
  "id" | "scope" | "seed" | "connector" | "judge" | "evaluators" | "defaults" | "variables"
>;

export interface Assignment {
  /** Changes whenever the run starts anew, so that secrets are read again. */
  shift: string;
  /** Left out once the Caller is thought to have it. */
  plan: CallerPlan | null;
  /** By ticket. A ticket is used once in a shift. */
  tasks: Map<number, Task>;
  /** Tickets whose reports have arrived, and may be forgotten. */
  received: number[];
}

/** By ticket. `null` is a ticket that this Caller does not know. */
export type Delivery = Map<number, TaskReport | null>;

/**
 * Makes a few of a run's calls and scores the answers. It stores nothing and never calls the Run object:
 * outcomes go back as return values, and are kept until the run says that it has them.
 */
export class CallerObject extends DurableObject<Env> {
  #shift: Shift | null = null;

  /** Returns as soon as there is something to report. `null` asks for the plan, and starts nothing. */
  async perform({ shift, plan, tasks, received }: Assignment): Promise<Delivery | null> {
    if (this.#shift?.id !== shift) {
      if (!plan) return null;
      this.stop();
      this.#shift = new Shift(shift, this.env, plan);
    }
    this.#shift.forget(received);
    for (const [ticket, task] of tasks) this.#shift.start(ticket, task);
    return this.#shift.collect([...tasks.keys()]);
  }

  async collect(shift: string, tickets: number[]): Promise<Delivery> {
    if (this.#shift?.id === shift) return this.#shift.collect(tickets);
    return new Map(tickets.map((ticket) => [ticket, null]));
  }

  stop(): void {
    this.#shift?.abort();
    this.#shift = null;
  }
}

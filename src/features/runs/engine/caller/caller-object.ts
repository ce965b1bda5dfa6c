import { DurableObject } from "cloudflare:workers";
import type { Env } from "../../../../platform/env.ts";
import { CallerSession } from "./caller-session.ts";
import type { Assignment, Delivery } from "./messages.ts";

declare module "../../../../platform/env.ts" {
  interface Env {
    CALLERS: DurableObjectNamespace<CallerObject>;
  }
}

/**
 * Makes a few of a run's calls and scores the answers. It stores nothing and never calls the Run object:
 * outcomes go back as return values, and are kept until the run says that it has them.
 */
export class CallerObject extends DurableObject<Env> {
  #session: CallerSession | null = null;

  /** Returns as soon as there is something to report. `null` asks for the plan, and starts nothing. */
  async perform({ session, plan, tasks, received }: Assignment): Promise<Delivery | null> {
    if (this.#session?.id !== session) {
      if (!plan) return null;
      this.stop();
      this.#session = new CallerSession(session, this.env, plan);
    }
    this.#session.forget(received);
    for (const [ticket, task] of tasks) this.#session.start(ticket, task);
    return this.#session.collect([...tasks.keys()]);
  }

  async collect(session: string, tickets: number[]): Promise<Delivery> {
    if (this.#session?.id === session) return this.#session.collect(tickets);
    return new Map(tickets.map((ticket) => [ticket, null]));
  }

  stop(): void {
    this.#session?.abort();
    this.#session = null;
  }
}

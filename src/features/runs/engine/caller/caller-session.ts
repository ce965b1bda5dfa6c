import type { Env } from "../../../../platform/env.ts";
import type { Task } from "../../model/records.ts";
import type { CallerPlan, Delivery, TaskReport } from "./messages.ts";
import { StepContext } from "./step-context.ts";
import { takeStep } from "./take-step.ts";

interface Started {
  finished: Promise<void>;
  report: TaskReport | null;
}

/** Answers that come this close together share one message and one write. A slower one holds nothing back. */
const LINGER_MS = 4;

/** The tasks that one Caller has been given since its run last started. */
export class CallerSession {
  readonly id: string;
  readonly #abort = new AbortController();
  readonly #context: StepContext;
  readonly #tasks = new Map<number, Started>();

  constructor(id: string, env: Env, plan: CallerPlan) {
    this.id = id;
    this.#context = new StepContext(env, plan, this.#abort.signal);
  }

  start(ticket: number, task: Task): void {
    const started: Started = {
      report: null,
      finished: takeStep(this.#context, task).then((result) => {
        started.report = { id: task.id, ...result };
      }),
    };
    this.#tasks.set(ticket, started);
  }

  async collect(tickets: number[]): Promise<Delivery> {
    const finishes = tickets.map((ticket) => this.#tasks.get(ticket)?.finished);
    await Promise.race(finishes);
    if (finishes.length > 1) await within(LINGER_MS, Promise.all(finishes));
    const delivery: Delivery = new Map();
    for (const ticket of tickets) {
      const started = this.#tasks.get(ticket);
      if (!started || started.report) delivery.set(ticket, started?.report ?? null);
    }
    return delivery;
  }

  forget(tickets: number[]): void {
    for (const ticket of tickets) this.#tasks.delete(ticket);
  }

  /** A call that is cut short says nothing of the endpoint, so its outcome is dropped. */
  abort(): void {
    this.#tasks.clear();
    this.#abort.abort();
  }
}

function within(milliseconds: number, work: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, milliseconds);
    void work.then(() => {
      clearTimeout(timer);
      resolve();
    });
  });
}

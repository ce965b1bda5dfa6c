import { callerCount } from "../../../core/scheduler/lane.ts";
import type { CallerAddress, Workload } from "../../../core/scheduler/state.ts";
import type { Env } from "../../../platform/env.ts";
import { type Stub, stubOf } from "../../../platform/stub.ts";
import type { Task } from "../model/records.ts";
import type { Plan } from "../plan.ts";
import type { CallerObject } from "./caller/caller-object.ts";
import type { CallerPlan, Delivery, TaskReport } from "./caller/messages.ts";

interface Link {
  name: string;
  stub: Stub<CallerObject>;
  hasPlan: boolean;
  received: number[];
}

const RECONNECTS = 4;
const FIRST_RECONNECT_MS = 100;

function callerName(plan: Pick<Plan, "id">, { lane, index }: CallerAddress): string {
  return `${plan.id}:${lane}:${index}`;
}

/** On one machine Callers are of workerd's kind that has no database, whose namespace takes a name as the id. */
function callerNamed(env: Env, name: string): Stub<CallerObject> {
  if (env.SELF_HOSTED !== "true") return stubOf(env.CALLERS, name);
  return (env.CALLERS as unknown as { get(name: string): Stub<CallerObject> }).get(name);
}

/** Ends the calls that a run has open, whoever started them. */
export async function stopCallers(env: Env, plan: Plan, { lanes }: Workload): Promise<void> {
  const names = Object.entries(lanes).flatMap(([lane, { concurrency }]) =>
    Array.from({ length: callerCount(concurrency) }, (_, index) => callerName(plan, { lane, index })),
  );
  await Promise.allSettled(names.map((name) => callerNamed(env, name).stop()));
}

/** The Run object's side of its Callers. Every task that it is given is reported exactly once, if only as lost. */
export class CallerPool {
  readonly #env: Env;
  readonly #plan: CallerPlan;
  readonly #onReports: (reports: TaskReport[]) => void;
  readonly #session = crypto.randomUUID();
  readonly #links = new Map<string, Link>();
  #tickets = 0;

  constructor(env: Env, plan: Plan, onReports: (reports: TaskReport[]) => void) {
    const { id, scope, seed, connector, judge, evaluators, checks, defaults, variables } = plan;
    this.#env = env;
    this.#plan = { id, scope, seed, connector, judge, evaluators, checks, defaults, variables };
    this.#onReports = onReports;
  }

  async assign(caller: CallerAddress, batch: Task[]): Promise<void> {
    const link = this.#linkTo(callerName(this.#plan, caller));
    const open = new Map(batch.map((task) => [this.#tickets++, task]));
    let failures = 0;
    for (let first = true; open.size > 0; first = false) {
      let delivery: Delivery;
      try {
        delivery = await (first ? this.#perform(link, open) : link.stub.collect(this.#session, [...open.keys()]));
        failures = 0;
      } catch {
        // The Caller may well be alive with the answers, so it is asked for them before they are given up.
        link.stub = callerNamed(this.#env, link.name);
        await scheduler.wait(FIRST_RECONNECT_MS * 2 ** failures);
        failures += 1;
        if (failures <= RECONNECTS) continue;
        delivery = new Map([...open.keys()].map((ticket) => [ticket, null]));
      }
      this.#onReports([...delivery].map(([ticket, report]) => report ?? lost(open.get(ticket) as Task)));
      for (const ticket of delivery.keys()) open.delete(ticket);
      link.received.push(...delivery.keys());
    }
  }

  async #perform(link: Link, tasks: Map<number, Task>): Promise<Delivery> {
    const assignment = { session: this.#session, tasks, received: link.received.splice(0) };
    const plan = link.hasPlan ? null : this.#plan;
    link.hasPlan = true;
    const delivery = await link.stub.perform({ ...assignment, plan });
    return (delivery ?? (await link.stub.perform({ ...assignment, plan: this.#plan }))) as Delivery;
  }

  #linkTo(name: string): Link {
    const link = this.#links.get(name) ?? {
      name,
      stub: callerNamed(this.#env, name),
      hasPlan: false,
      received: [],
    };
    this.#links.set(name, link);
    return link;
  }
}

function lost(task: Task): TaskReport {
  return { id: task.id, outcome: { kind: "lost" }, changes: null };
}

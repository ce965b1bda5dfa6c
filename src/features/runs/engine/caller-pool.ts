import type { Env } from "../../../platform/env.ts";
import { type Stub, stubOf } from "../../../platform/stub.ts";
import type { Plan } from "../plan.ts";
import type { CallerObject, CallerPlan, Delivery } from "./caller/caller-object.ts";
import { LANES } from "./scheduler/dispatch.ts";
import { type CallerAddress, callerCount, type Settings } from "./scheduler/state.ts";
import type { Task, TaskReport } from "./task.ts";

interface Line {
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

/** Ends the calls that a run has open, whoever started them. */
export async function stopCallers(env: Env, plan: Plan, settings: Settings): Promise<void> {
  const names = LANES.flatMap((lane) =>
    Array.from({ length: callerCount(settings.lanes[lane].concurrency) }, (_, index) =>
      callerName(plan, { lane, index }),
    ),
  );
  await Promise.allSettled(names.map((name) => stubOf(env.CALLERS, name).stop()));
}

/** The Run object's side of its Callers. Every task that it is given is reported exactly once, if only as lost. */
export class CallerPool {
  readonly #env: Env;
  readonly #plan: CallerPlan;
  readonly #onReports: (reports: TaskReport[]) => void;
  readonly #shift = crypto.randomUUID();
  readonly #lines = new Map<string, Line>();
  #tickets = 0;

  constructor(env: Env, plan: Plan, onReports: (reports: TaskReport[]) => void) {
    const { id, scope, seed, connector, judge, evaluators, defaults, variables } = plan;
    this.#env = env;
    this.#plan = { id, scope, seed, connector, judge, evaluators, defaults, variables };
    this.#onReports = onReports;
  }

  async assign(caller: CallerAddress, batch: Task[]): Promise<void> {
    const line = this.#lineTo(callerName(this.#plan, caller));
    const open = new Map(batch.map((task) => [this.#tickets++, task]));
    let failures = 0;
    for (let first = true; open.size > 0; first = false) {
      let delivery: Delivery;
      try {
        delivery = await (first ? this.#perform(line, open) : line.stub.collect(this.#shift, [...open.keys()]));
        failures = 0;
      } catch {
        // The Caller may well be alive with the answers, so it is asked for them before they are given up.
        line.stub = stubOf(this.#env.CALLERS, line.name);
        await scheduler.wait(FIRST_RECONNECT_MS * 2 ** failures);
        failures += 1;
        if (failures <= RECONNECTS) continue;
        delivery = new Map([...open.keys()].map((ticket) => [ticket, null]));
      }
      this.#onReports([...delivery].map(([ticket, report]) => report ?? lost(open.get(ticket) as Task)));
      for (const ticket of delivery.keys()) open.delete(ticket);
      line.received.push(...delivery.keys());
    }
  }

  async #perform(line: Line, tasks: Map<number, Task>): Promise<Delivery> {
    const assignment = { shift: this.#shift, tasks, received: line.received.splice(0) };
    const plan = line.hasPlan ? null : this.#plan;
    line.hasPlan = true;
    const delivery = await line.stub.perform({ ...assignment, plan });
    return (delivery ?? (await line.stub.perform({ ...assignment, plan: this.#plan }))) as Delivery;
  }

  #lineTo(name: string): Line {
    const line = this.#lines.get(name) ?? {
      name,
      stub: stubOf(this.#env.CALLERS, name),
      hasPlan: false,
      received: [],
    };
    this.#lines.set(name, line);
    return line;
  }
}

function lost(task: Task): TaskReport {
  return { id: task.work.id, outcome: { kind: "lost" }, changes: null };
}

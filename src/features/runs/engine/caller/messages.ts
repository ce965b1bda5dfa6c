import type { Report } from "../../../../core/scheduler/state.ts";
import type { Progress } from "../../model/progress.ts";
import type { Changes, Task } from "../../model/records.ts";
import type { Plan } from "../../plan.ts";

// What the Run object and its Callers say to each other.

export type TaskReport = Report<Progress, Changes>;
export type StepResult = Omit<TaskReport, "id">;

export type CallerPlan = Pick<
  Plan,
  "id" | "scope" | "seed" | "connector" | "judge" | "evaluators" | "checks" | "defaults" | "variables"
>;

export interface Assignment {
  /** Changes whenever the run starts anew, so that secrets are read again. */
  session: string;
  /** Left out once the Caller is thought to have it. */
  plan: CallerPlan | null;
  /** By ticket. A ticket is used once in a session. */
  tasks: Map<number, Task>;
  /** Tickets whose reports have arrived, and may be forgotten. */
  received: number[];
}

/** By ticket. `null` is a ticket that this Caller does not know. */
export type Delivery = Map<number, TaskReport | null>;

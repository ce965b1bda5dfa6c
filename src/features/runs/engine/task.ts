import type { Packed } from "../storage/packed.ts";
import type { Changes, Extraction, Reply } from "../storage/records.ts";
import type { Report } from "./scheduler/state.ts";
import type { Work } from "./scheduler/work.ts";

/** One step of one result, with all that a Caller needs to take it. */
export interface Task {
  work: Work;
  /** The case, as JSON. */
  case: string;
  reply: Packed<Reply> | null;
  extraction: Packed<Extraction> | null;
  bypassCache: boolean;
}

export type TaskReport = Report<Changes>;
export type StepResult = Omit<TaskReport, "id">;

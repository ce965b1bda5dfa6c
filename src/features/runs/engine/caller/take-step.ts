import { AppError } from "../../../../core/errors.ts";
import { logError } from "../../../../platform/log.ts";
import type { StepResult, Task } from "../task.ts";
import { askEndpoint } from "./ask-endpoint.ts";
import { scoreAnswer } from "./score-answer.ts";
import type { Workbench } from "./workbench.ts";

/** Never throws. A fault of our own is blamed on neither the endpoint nor the judge. */
export async function takeStep(workbench: Workbench, task: Task): Promise<StepResult> {
  try {
    return await (task.work.phase === "score" ? scoreAnswer(workbench, task) : askEndpoint(workbench, task));
  } catch (error) {
    // Such as a secret that has been deleted: every call would meet it, and only a person can mend it.
    if (error instanceof AppError) {
      return { outcome: { kind: "exhausted", error: { code: error.code, message: error.message } }, changes: null };
    }
    if (!workbench.signal.aborted) logError("step_failed", error, { run_id: workbench.plan.id });
    return { outcome: { kind: "lost" }, changes: null };
  }
}

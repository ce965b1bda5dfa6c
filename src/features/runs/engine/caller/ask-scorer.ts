import type { Outcome, StepError } from "../../../../core/scheduler/step.ts";
import { scoreWithScorer } from "../../../../core/scoring/index.ts";
import { type Progress, stepFor } from "../../model/progress.ts";
import type { Task } from "../../model/records.ts";
import { keepScores } from "./keep-scores.ts";
import type { StepResult } from "./messages.ts";
import { nextScoring, waitingFor } from "./score-answer.ts";
import type { StepContext } from "./step-context.ts";

/** One call to a team's own scorer. Giving up on it costs that score alone. */
export async function askScorer(context: StepContext, task: Task): Promise<StepResult> {
  const { subject, evaluators } = await waitingFor(context, task);
  const [evaluator, ...others] = evaluators;
  const [retry, next] = [stepFor(task.progress), nextScoring(task.progress, others)];
  if (!evaluator) return { outcome: { kind: "advanced", next, local: true }, changes: null };
  const reply = await scoreWithScorer(evaluator, subject, await context.scorer(evaluator));
  if (reply.kind === "scored") {
    const { code, reason: message } = reply.score;
    const outcome: Outcome<Progress> = { kind: "advanced", next, fault: code ? scorerError({ code, message }) : null };
    return { outcome, changes: await keepScores(context, [[evaluator.id, reply.score]]) };
  }
  const { error } = reply;
  switch (reply.kind) {
    case "throttled":
      return { outcome: { kind: "throttled", error, waitMs: reply.wait_ms, retry, next }, changes: null };
    case "failed": {
      const [fault, saysDown] = [scorerError(error), error.message.includes("HTTP 503")];
      return { outcome: { kind: "failed", fault, retryable: reply.retryable, saysDown, retry, next }, changes: null };
    }
    default:
      return { outcome: { kind: reply.kind, error, retry }, changes: null };
  }
}

function scorerError(error: StepError["error"]): StepError {
  return { signature: `scorer:${error.code}`, error };
}

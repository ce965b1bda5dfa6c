import { AppError } from "../../../../core/errors.ts";
import { logError } from "../../../../platform/log.ts";
import { type BodyClaim, claimBodies } from "../../../../platform/outbound/body-budget.ts";
import { type Phase, stepFor } from "../../model/progress.ts";
import type { Task } from "../../model/records.ts";
import { unpackedLength } from "../../storage/packed.ts";
import { askEndpoint } from "./ask-endpoint.ts";
import { askScorer } from "./ask-scorer.ts";
import type { StepResult } from "./messages.ts";
import { closeSession, playUser } from "./play-user.ts";
import { scoreAnswer } from "./score-answer.ts";
import type { StepContext } from "./step-context.ts";

/** Each gives the next step or an error, and what is to be stored. */
const STEPS: Record<Phase, (context: StepContext, task: Task, claim: BodyClaim) => Promise<StepResult>> = {
  send: askEndpoint,
  poll: askEndpoint,
  simulate: playUser,
  close: closeSession,
  score: scoreAnswer,
  scorer: askScorer,
};

const LARGE_CHARACTERS = 100_000;

/** Never throws. A fault of our own is blamed on neither the endpoint nor the judge. */
export async function takeStep(context: StepContext, task: Task): Promise<StepResult> {
  const claim = claimBodies(context.plan.scope.projectId, context.signal);
  try {
    const result = await STEPS[task.progress.phase as Phase](context, task, claim);
    // A slice of a text keeps all of it in memory, for as long as the Caller keeps the outcome.
    const isLarge = claim.bytes + unpackedLength(task.reply) > LARGE_CHARACTERS;
    return isLarge ? structuredClone(result) : result;
  } catch (error) {
    // Such as a secret that has been deleted: every call would meet it, and only a person can mend it.
    if (error instanceof AppError) {
      const { code, message } = error;
      return { outcome: { kind: "exhausted", error: { code, message }, retry: stepFor(task.progress) }, changes: null };
    }
    if (!context.signal.aborted) logError("step_failed", error, { run_id: context.plan.id });
    return { outcome: { kind: "lost" }, changes: null };
  } finally {
    claim.release();
  }
}

import type { Case } from "../../../../core/contracts/case.ts";
import type { Step } from "../../../../core/scheduler/step.ts";
import { evaluatorsFor } from "../../../../core/scoring/index.ts";
import { type Progress, toScoring } from "../../model/progress.ts";
import { type AnswerRecord, type Changes, summaryOf } from "../../model/records.ts";
import { keepScores } from "./keep-scores.ts";
import { nextScoring, scoresAtHand } from "./score-answer.ts";
import type { StepContext } from "./step-context.ts";

/** What a result's last answer adds to its row: a summary, and the scores that need no judge. */
export async function takeLastAnswer(
  context: StepContext,
  item: Case,
  { answer, transcript, awaits }: AnswerRecord,
  characters: number,
): Promise<
  Required<Pick<Changes, "summary" | "scores" | "attachments">> & { next(progress: Progress): Step<Progress> }
> {
  const evaluators = evaluatorsFor(context.plan.evaluators, item, context.plan.checks);
  // An answer that awaits its trace is not whole yet.
  const atHand = awaits ? [] : await scoresAtHand(context, evaluators, { case: item, answer, transcript }, characters);
  const summary = summaryOf(answer);
  return {
    summary,
    ...(await keepScores(context, atHand)),
    next: (progress) =>
      awaits
        ? toScoring(
            progress,
            evaluators.map(({ id }) => id),
          )
        : nextScoring(progress, evaluators, atHand),
  };
}

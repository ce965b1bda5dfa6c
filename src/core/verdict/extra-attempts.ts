import type { ResultStatus } from "../contracts/score.ts";
import type { ExtraAttemptGoal } from "../contracts/verdict.ts";

const ERRORS_THAT_END_THE_ASKING = 3;

/** `statuses` holds every attempt that the case has had in the run, repeats and extra ones alike. */
export function wantsAnotherAttempt(
  goal: Omit<ExtraAttemptGoal, "case_ids">,
  statuses: readonly ResultStatus[],
): boolean {
  // An unscored attempt says as little as an errored one, and must not be asked for without end either.
  const scored = statuses.filter((status) => status === "passed" || status === "failed").length;
  if (statuses.length - scored >= ERRORS_THAT_END_THE_ASKING || scored >= goal.attempts) return false;
  return goal.purpose === "reliability" || !statuses.includes("passed");
}

import type { Case } from "../../../core/contracts/case.ts";
import { AppError } from "../../../core/errors.ts";
import { sameJson } from "../../../core/json.ts";
import { LIMITS } from "../../../core/limits.ts";
import { RIVAL_COLUMN } from "../../../core/scoring/metrics/pairwise.ts";
import type { Env } from "../../../platform/env.ts";
import type { Scope } from "../../../platform/scope.ts";
import type { StoredResult } from "../model/records.ts";
import { runResults } from "../results/read-results.ts";

/** Gives each case the other run's answer to the same question, and takes away whatever else would score it. */
export async function withRivalAnswers(
  env: Env,
  scope: Scope,
  rivalId: string,
  results: StoredResult[],
): Promise<StoredResult[]> {
  const cases = results.map((result): Case => JSON.parse(result.case));
  const rivals = new Map<string, { input: Case["input"]; answer: string }>();
  try {
    for await (const { case_id, input, actual_output } of runResults(
      env,
      scope,
      { id: rivalId },
      { caseIds: cases.map(({ id }) => id) },
    )) {
      // One over the limit, so that it is refused as too long rather than judged in part.
      const answer = actual_output?.slice(0, LIMITS.judgedCharacters + 1);
      if (answer !== undefined && !rivals.has(case_id)) rivals.set(case_id, { input, answer: answer || "(no answer)" });
    }
  } catch (error) {
    throw error instanceof AppError
      ? new AppError("conflict", "run_deleted", "The run to compare with has been deleted.")
      : error;
  }
  return results.map((result, index) => {
    const { id, content_hash, input, turns, tags } = cases[index] as Case;
    const rival = rivals.get(id);
    const variables: Case["variables"] = rival && sameJson(rival.input, input) ? { [RIVAL_COLUMN]: rival.answer } : {};
    return { ...result, case: JSON.stringify({ id, content_hash, input, turns, tags, variables } satisfies Case) };
  });
}

import type { Case } from "../../../core/contracts/case.ts";
import { AppError } from "../../../core/errors.ts";
import { sameJson } from "../../../core/json.ts";
import { LIMITS } from "../../../core/limits.ts";
import { RIVAL_COLUMN, RIVAL_CONVERSATION } from "../../../core/scoring/metrics/pairwise.ts";
import type { Env } from "../../../platform/env.ts";
import type { Scope } from "../../../platform/scope.ts";
import type { StoredResult } from "../model/records.ts";
import { pairedTexts } from "./paired-texts.ts";

/** Gives each case the other run's answer to the same question, and takes away whatever else would score it. */
export async function withRivalAnswers(
  env: Env,
  scope: Scope,
  rivalId: string,
  results: StoredResult[],
): Promise<StoredResult[]> {
  const cases = results.map((result): Case => JSON.parse(result.case));
  const caseIds = cases.map(({ id }) => id);
  // One over the limit, so that it is refused as too long rather than judged in part.
  const rivals = await pairedTexts(env, scope, rivalId, caseIds, LIMITS.judgedCharacters + 1).catch((error) => {
    throw error instanceof AppError
      ? new AppError("conflict", "run_deleted", "The run to compare with has been deleted.")
      : error;
  });
  return results.map((result, index) => {
    const { id, content_hash, input, turns, tags } = cases[index] as Case;
    const rival = rivals.get(id);
    const variables: Case["variables"] =
      rival && sameJson(rival.input, input)
        ? { [RIVAL_COLUMN]: rival.answer, [RIVAL_CONVERSATION]: rival.conversation }
        : {};
    return { ...result, case: JSON.stringify({ id, content_hash, input, turns, tags, variables } satisfies Case) };
  });
}

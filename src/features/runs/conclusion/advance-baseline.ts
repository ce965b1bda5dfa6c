import type { Baseline } from "../../../core/contracts/baseline.ts";
import type { CaseOutcome, ExtraAttemptGoal } from "../../../core/contracts/verdict.ts";
import { planApproval } from "../../../core/verdict/approval.ts";
import { recordsOf } from "../../../core/verdict/case-record.ts";
import { database } from "../../../platform/db/database.ts";
import type { Env } from "../../../platform/env.ts";
import type { Scope } from "../../../platform/scope.ts";
import { casesKey, countCases, packCases, unpackCases } from "./baseline-cases.ts";
import { activateBaseline } from "./queries.ts";

/**
 * Brings a baseline up to date with its run and puts it in force, unless it still needs the extra attempts that
 * this returns. It is safe to repeat, which is how an approval survives a restart.
 */
export async function advanceBaseline(
  env: Env,
  scope: Scope,
  baseline: Baseline,
  outcomes: () => Iterable<CaseOutcome> | AsyncIterable<CaseOutcome>,
  mayAsk = true,
): Promise<ExtraAttemptGoal | null> {
  // One that is in force asks too, for the cases that a retry has since made pass.
  if (baseline.extra_attempts && (mayAsk || baseline.status === "pending")) {
    const { goal } = await planApproval(outcomes(), baseline.reliable_attempts);
    if (goal.case_ids.length > 0) return goal;
  }
  const packed = await packCases(recordsOf(outcomes(), baseline.scoring));
  const cases = await countCases(unpackCases(new Blob([packed]).stream()), baseline.reliable_attempts);
  await env.FILES.put(casesKey(scope, baseline.id), packed);
  await activateBaseline(database(env), scope, { ...baseline, cases });
  return null;
}

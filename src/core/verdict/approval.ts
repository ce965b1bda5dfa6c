import type { ApprovalForecast } from "../contracts/baseline.ts";
import type { Total } from "../contracts/figures.ts";
import type { CaseOutcome, ExtraAttemptGoal } from "../contracts/verdict.ts";
import { addToTotal, emptyTotal } from "../statistics/total.ts";
import { counted } from "../text.ts";
import { caseStatus, failures, passes, recordOf } from "./case-record.ts";
import { wantsAnotherAttempt } from "./extra-attempts.ts";
import { dollars } from "./wording.ts";

/** Works out, a case at a time, which extra attempts an approval needs and what they will cost. */
export class ApprovalPlan {
  readonly goal: ExtraAttemptGoal;
  private readonly cost = emptyTotal();
  private readonly judgeCost = emptyTotal();
  private attempts = 0;
  private unscored = 0;

  constructor(reliableAttempts: number) {
    this.goal = { purpose: "reliability", attempts: reliableAttempts, case_ids: [] };
  }

  add(outcome: CaseOutcome): void {
    const record = recordOf(outcome, []);
    const status = caseStatus(record);
    if (status === "errored" || status === "unscored") this.unscored += 1;
    const statuses = outcome.attempts.map((attempt) => attempt.status);
    if (status !== "passed" || !wantsAnotherAttempt(this.goal, statuses)) return;
    const more = this.goal.attempts - passes(record) - failures(record);
    const typical = outcome.attempts.find((attempt) => attempt.status === "passed");
    this.goal.case_ids.push(outcome.case_id);
    this.attempts += more;
    addToTotal(this.cost, typical?.cost_usd ?? null, more);
    addToTotal(this.judgeCost, typical?.judge_cost_usd ?? null, more);
  }

  forecast(allowed: boolean): ApprovalForecast {
    const asks = allowed && this.attempts > 0;
    const nothing: Total = { sum: 0, known: 0, unknown: 0 };
    const gaps = `${counted(this.unscored, "case")} errored or went unscored in this run. No later run can be compared on them.`;
    return {
      extra_attempts: allowed,
      reliable_attempts: this.goal.attempts,
      cases: asks ? this.goal.case_ids.length : 0,
      attempts: asks ? this.attempts : 0,
      cost_usd: asks ? this.cost : nothing,
      judge_cost_usd: asks ? this.judgeCost : nothing,
      summary: this.summary(allowed),
      warnings: this.unscored > 0 ? [gaps] : [],
    };
  }

  private summary(allowed: boolean): string {
    if (!allowed) return "The connector or the gate turns extra attempts off, so approving makes no calls.";
    if (this.attempts === 0) return "No case needs another attempt, so approving makes no calls.";
    const judged = this.judgeCost.unknown > 0 || (this.judgeCost.sum ?? 0) > 0;
    const cost = `endpoint ${dollars(this.cost)}${judged ? `, judge ${dollars(this.judgeCost)}` : ""}`;
    return `Approving asks ${counted(this.goal.case_ids.length, "passing case")} again, to learn which are reliable: ${counted(this.attempts, "extra attempt")}. Expected cost: ${cost}.`;
  }
}

export async function planApproval(
  outcomes: Iterable<CaseOutcome> | AsyncIterable<CaseOutcome>,
  reliableAttempts: number,
): Promise<ApprovalPlan> {
  const plan = new ApprovalPlan(reliableAttempts);
  for await (const outcome of outcomes) plan.add(outcome);
  return plan;
}

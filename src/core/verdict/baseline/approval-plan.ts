import type { ApprovalForecast } from "../../contracts/baseline.ts";
import type { Total } from "../../contracts/figures.ts";
import type { CaseOutcome, Wave } from "../../contracts/verdict.ts";
import { addToTotal, emptyTotal } from "../../statistics/total.ts";
import { counted } from "../../text.ts";
import { historiesOf } from "../checks/case-record.ts";
import { attemptsWanted } from "../checks/history.ts";
import { dollars } from "../wording.ts";

/** Works out, a case at a time, the next wave of an approval's extra attempts and what it will cost. */
export class ApprovalPlan {
  readonly wave: Wave = { purpose: "approval", attempts: [] };
  private readonly evaluatorIds: string[];
  private readonly passesNeeded: number;
  private readonly cost = emptyTotal();
  private readonly judgeCost = emptyTotal();
  private calls = 0;
  private fewest = Number.POSITIVE_INFINITY;
  /** Of the cases that passed in the run, and of the others, whose extra attempts may be a confirmation's. */
  private readonly extras = { passed: { made: 0, errored: 0 }, other: { made: 0, errored: 0 } };

  constructor(evaluatorIds: string[], passesNeeded: number) {
    this.evaluatorIds = evaluatorIds;
    this.passesNeeded = passesNeeded;
  }

  add({ case_id, attempts, own = [] }: CaseOutcome): void {
    this.fewest = Math.min(this.fewest, attempts.length);
    const extras =
      this.extras[attempts.every(({ extra, status }) => extra || status === "passed") ? "passed" : "other"];
    for (const { status } of attempts.filter(({ extra }) => extra)) {
      extras.made += 1;
      if (status === "errored") extras.errored += 1;
    }
    const { answered, checks } = historiesOf(attempts, [...this.evaluatorIds, ...own.map(({ id }) => id)]);
    const more = Math.max(...[answered, ...checks].map((history) => attemptsWanted(history, this.passesNeeded)));
    if (more === 0) return;
    const typical = attempts.find((attempt) => !attempt.endpoint_error);
    this.wave.attempts.push([case_id, more]);
    this.calls += more;
    addToTotal(this.cost, typical?.cost_usd ?? null, more);
    addToTotal(this.judgeCost, typical ? typical.judge_cost_usd : 0, more);
  }

  /** How many first attempts every case has. Taking more of some would favour the cases that were asked for failing. */
  get sample(): number {
    return Math.min(this.fewest, this.passesNeeded);
  }

  /** The extra attempts taught nothing, so a baseline made now would watch nothing. */
  get allErrored(): boolean {
    const { made, errored } = this.extras.passed.made > 0 ? this.extras.passed : this.extras.other;
    return made > 0 && errored === made;
  }

  /** `whyNot` is the reason for making no extra attempts, if there is one. */
  forecast(whyNot: string | null, warnings: string[]): ApprovalForecast {
    const asks = !whyNot && this.calls > 0;
    const nothing: Total = { sum: 0, known: 0, unknown: 0 };
    return {
      extra_attempts: !whyNot,
      reliable_attempts: this.passesNeeded,
      cases: asks ? this.wave.attempts.length : 0,
      attempts: asks ? this.calls : 0,
      cost_usd: asks ? this.cost : nothing,
      judge_cost_usd: asks ? this.judgeCost : nothing,
      summary: asks ? this.costWords() : `${whyNot ?? "No case needs another attempt"}, so approving makes no calls.`,
      warnings,
    };
  }

  private costWords(): string {
    const judged = this.judgeCost.unknown > 0 || (this.judgeCost.sum ?? 0) > 0;
    const cost = `endpoint ${dollars(this.cost)}${judged ? `, judge ${dollars(this.judgeCost)}` : ""}`;
    const isKnown = [this.cost, ...(judged ? [this.judgeCost] : [])].some((total) => dollars(total) !== "unknown");
    return `Approving asks ${counted(this.wave.attempts.length, "case")} again, to learn which checks can be watched: ${counted(this.calls, "extra attempt")}, and a few more for each flaky case.${isKnown ? ` Expected cost: ${cost}.` : ""}`;
  }
}

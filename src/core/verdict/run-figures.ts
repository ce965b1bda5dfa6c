import type { CaseRecord } from "../contracts/baseline.ts";
import type { PairedFigures } from "../contracts/comparison.ts";
import type { EvaluatorFigures, Figures } from "../contracts/figures.ts";
import type { AttemptOutcome, CaseOutcome } from "../contracts/verdict.ts";
import { ByTag } from "../statistics/by-tag.ts";
import { CaseMean } from "../statistics/case-mean.ts";
import { ROUNDING } from "../statistics/moments.ts";
import { Percentiles } from "../statistics/percentiles.ts";
import { addToTotal, emptyTotal } from "../statistics/total.ts";
import { caseStatus, isFlaky, isRepeated, passShare, scoreOf } from "./checks/case-record.ts";

const BINS = 10;

/** Takes a run's cases one at a time, in any order. */
export class RunFigures {
  private readonly cases = { total: 0, passed: 0, failed: 0, errored: 0, unscored: 0, flaky: 0 };
  private readonly coverage = { results: 0, scored: 0, endpoint_errors: 0, judge_errors: 0, unscored: 0 };
  private readonly spent = { tokens: emptyTotal(), cost_usd: emptyTotal(), judge_cost_usd: emptyTotal() };
  private readonly extra = { count: 0, cost_usd: emptyTotal(), judge_cost_usd: emptyTotal() };
  private readonly passRate = new CaseMean();
  private readonly tags = new ByTag(() => new CaseMean());
  private readonly latency = new Percentiles();
  private readonly evaluators: EvaluatorTally[];
  private timedCases = 0;

  constructor(evaluatorIds: string[]) {
    this.evaluators = evaluatorIds.map((id) => new EvaluatorTally(id));
  }

  add(outcome: CaseOutcome, record: CaseRecord): void {
    const results = outcome.attempts.filter((attempt) => !attempt.extra);
    const share = passShare(record);
    const repeated = isRepeated(record);
    this.cases.total += 1;
    this.cases[caseStatus(record)] += 1;
    if (isFlaky(record)) this.cases.flaky += 1;
    if (share !== null) this.passRate.add(share, repeated);
    this.tags.add(outcome.tags, (passRate) => share !== null && passRate.add(share, repeated));
    if (results.some((result) => result.latency_ms !== null)) this.timedCases += 1;
    for (const evaluator of this.evaluators) evaluator.add(results);
    for (const attempt of outcome.attempts) {
      if (attempt.extra) this.extra.count += 1;
      else this.addResult(attempt);
      const spent = attempt.extra ? this.extra : this.spent;
      addToTotal(spent.cost_usd, attempt.cost_usd);
      addToTotal(spent.judge_cost_usd, attempt.judge_cost_usd);
    }
  }

  finish(paired: PairedFigures | null): Figures {
    const changes = new Map(paired?.evaluators.map(({ id, change }) => [id, change]));
    return {
      cases: this.cases,
      coverage: this.coverage,
      pass_rate: this.passRate.estimate(),
      change: paired?.pass_rate ?? null,
      evaluators: this.evaluators.map((tally) => ({ ...tally.finish(), change: changes.get(tally.id) ?? null })),
      tags: this.tags.largest().map(({ tag, cases, figures }) => ({ tag, cases, pass_rate: figures.estimate() })),
      tags_truncated: this.tags.truncated,
      latency_ms: this.latency.summary(this.timedCases),
      ...this.spent,
      extra_attempts: this.extra,
    };
  }

  private addResult({ status, endpoint_error, scores, latency_ms, tokens }: AttemptOutcome): void {
    this.coverage.results += 1;
    if (status !== "errored") this.coverage[status === "unscored" ? "unscored" : "scored"] += 1;
    if (endpoint_error) this.coverage.endpoint_errors += 1;
    // Also where another evaluator failed the result: what this one checks went unchecked.
    else if (Object.values(scores).some((score) => score.status === "errored")) this.coverage.judge_errors += 1;
    if (latency_ms !== null) this.latency.add(latency_ms);
    addToTotal(this.spent.tokens, tokens);
  }
}

class EvaluatorTally {
  readonly id: string;
  private readonly mean = new CaseMean();
  private readonly passRate = new CaseMean();
  private readonly histogram: number[] = new Array(BINS).fill(0);
  private scored = 0;

  constructor(id: string) {
    this.id = id;
  }

  add(results: AttemptOutcome[]): void {
    let scored = 0;
    let passed = 0;
    let sum = 0;
    for (const result of results) {
      const score = scoreOf(result, this.id);
      if (!score || score.value === null) continue;
      scored += 1;
      sum += score.value;
      if (score.status === "passed") passed += 1;
      const bin = Math.min(BINS - 1, Math.floor(score.value * BINS + ROUNDING));
      this.histogram[bin] = (this.histogram[bin] ?? 0) + 1;
    }
    if (scored === 0) return;
    this.scored += scored;
    this.mean.add(sum / scored, results.length > 1);
    this.passRate.add(passed / scored, results.length > 1);
  }

  finish(): Omit<EvaluatorFigures, "change"> {
    const { id, scored, histogram } = this;
    return { id, scored, mean: this.mean.estimate(), pass_rate: this.passRate.estimate(), histogram };
  }
}

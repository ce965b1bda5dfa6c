import type { BaselineHeader, CaseRecord } from "../../core/contracts/baseline.ts";
import type { Figures } from "../../core/contracts/figures.ts";
import type { ResultStatus } from "../../core/contracts/score.ts";
import {
  type AttemptOutcome,
  type CaseOutcome,
  type ExtraAttemptGoal,
  type Gate,
  gateSchema,
  type Verdict,
} from "../../core/contracts/verdict.ts";
import { ApprovalPlan } from "../../core/verdict/approval.ts";
import { recordOf } from "../../core/verdict/case-record.ts";
import { CaseTable } from "../../core/verdict/case-table.ts";
import { conclude, type RunToConclude } from "../../core/verdict/conclude.ts";
import { wantsAnotherAttempt } from "../../core/verdict/extra-attempts.ts";

/** Answers the `attempt`th asking, from 0, of the case at `index`. A number is a score, which passes from 0.5. */
export type System = (index: number, attempt: number) => ResultStatus | number;

export interface SimulatedBaseline {
  header: BaselineHeader;
  records: CaseRecord[];
}

export interface RunOptions {
  cases: number;
  repeats?: number;
  gate?: Partial<Gate>;
  baseline?: SimulatedBaseline;
  /** Changes to the case at `index`. */
  edit?(index: number): Partial<CaseOutcome>;
  overrides?: Partial<RunToConclude>;
}

const EVALUATOR = { id: "check", name: "Check", fingerprint: "v1", gate: true };
const VALUES = { passed: 1, failed: 0, errored: null, unscored: null };

/** A run's asking and concluding without the engine, through the code that real runs use. */
export class SimulatedRun {
  readonly outcomes: CaseOutcome[];
  readonly verdict: Verdict;
  readonly figures: Figures;
  extraCalls = 0;
  private readonly system: System;
  private readonly gate: Gate;

  constructor(system: System, { cases, repeats = 1, gate, baseline, edit, overrides }: RunOptions) {
    this.system = system;
    this.gate = gateSchema.parse(gate ?? {});
    this.outcomes = Array.from({ length: cases }, (_, index) => {
      const attempts = Array.from({ length: repeats }, (_, repeat) => attemptOf(system(index, repeat), false));
      return { case_id: `case-${index}`, content_hash: "same", critical: false, tags: [], attempts, ...edit?.(index) };
    });
    const run = { evaluators: [EVALUATOR], judge: null, gate: this.gate, extraAttemptsAllowed: true, mayAsk: true };
    for (;;) {
      const conclusion = conclude({ ...run, outcomes: this.outcomes, baseline: loaded(baseline), ...overrides });
      if ("verdict" in conclusion) {
        ({ verdict: this.verdict, figures: this.figures } = conclusion);
        return;
      }
      this.askAgain(conclusion.ask);
    }
  }

  approve(extraAttempts = true): SimulatedBaseline {
    const { reliable_attempts } = this.gate;
    const plan = new ApprovalPlan(reliable_attempts);
    for (const outcome of this.outcomes) plan.add(outcome);
    if (extraAttempts) this.askAgain(plan.goal);
    const header = {
      suite: "simulated",
      approved_at: "2026-01-01T00:00:00.000Z",
      labels: {},
      scoring: { evaluators: [{ id: EVALUATOR.id, fingerprint: EVALUATOR.fingerprint }], judge: null },
      extra_attempts: extraAttempts,
      reliable_attempts,
      case_count: this.outcomes.length,
    };
    return { header, records: this.outcomes.map((outcome) => recordOf(outcome, [EVALUATOR.id])) };
  }

  private askAgain(goal: ExtraAttemptGoal): void {
    const wanted = new Set(goal.case_ids);
    for (const [index, { case_id, attempts }] of this.outcomes.entries()) {
      while (
        wanted.has(case_id) &&
        wantsAnotherAttempt(
          goal,
          attempts.map(({ status }) => status),
        )
      ) {
        attempts.push(attemptOf(this.system(index, attempts.length), true));
        this.extraCalls += 1;
      }
    }
  }
}

function attemptOf(answer: ResultStatus | number, extra: boolean): AttemptOutcome {
  const status = typeof answer === "string" ? answer : answer >= 0.5 ? "passed" : "failed";
  const value = typeof answer === "string" ? VALUES[answer] : answer;
  const scores = { [EVALUATOR.id]: { status: status === "unscored" ? "skipped" : status, value } } as const;
  return {
    extra,
    status,
    endpoint_error: false,
    latency_ms: 100,
    cost_usd: 0.01,
    judge_cost_usd: 0,
    tokens: 10,
    scores,
  };
}

function loaded(baseline: SimulatedBaseline | undefined): RunToConclude["baseline"] {
  if (!baseline) return null;
  const cases = new CaseTable(baseline.header.scoring.evaluators.length);
  for (const record of baseline.records) cases.add(record);
  return { id: "baseline", run_id: null, loaded: { header: baseline.header, cases } };
}

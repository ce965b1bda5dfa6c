import type { BaselineHeader, CaseRecord } from "../../core/contracts/baseline.ts";
import type { Figures } from "../../core/contracts/figures.ts";
import type { ResultStatus } from "../../core/contracts/score.ts";
import {
  type AttemptOutcome,
  type CaseOutcome,
  type Gate,
  gateSchema,
  type Verdict,
  type Wave,
} from "../../core/contracts/verdict.ts";
import { resultStatus } from "../../core/scoring/index.ts";
import { ApprovalPlan } from "../../core/verdict/baseline/approval-plan.ts";
import type { RunEvaluator } from "../../core/verdict/checks/case-pair.ts";
import { recordOf } from "../../core/verdict/checks/case-record.ts";
import { CaseTable } from "../../core/verdict/checks/case-table.ts";
import { conclude, EXTRA_ATTEMPTS_OFF, type RunToConclude } from "../../core/verdict/conclude.ts";

/** A number is a score, which passes from 0.5. */
export type Mark = ResultStatus | number;

/** Answers the `attempt`th asking, from 0, of the case at `index`: with one mark for all evaluators, or one for each. */
export type System = (index: number, attempt: number) => Mark | Mark[] | "unanswered";

export interface SimulatedBaseline {
  header: BaselineHeader;
  records: CaseRecord[];
}

export interface RunOptions {
  cases: number;
  repeats?: number;
  gate?: Partial<Gate>;
  evaluators?: Partial<RunEvaluator>[];
  baseline?: SimulatedBaseline;
  latency?(index: number): number;
  /** Changes to the case at `index`. */
  edit?(index: number): Partial<CaseOutcome>;
  overrides?: Partial<RunToConclude>;
}

const EVALUATOR = { id: "check", name: "Check", fingerprint: "v1", threshold: 0.5, gate: true, judged: true };
const VALUES = { passed: 1, failed: 0, errored: null, unscored: null };

/** A run's asking and concluding without the engine, through the code that real runs use. */
export class SimulatedRun {
  readonly outcomes: CaseOutcome[];
  readonly verdict: Verdict;
  readonly figures: Figures;
  extraCalls = 0;
  private readonly system: System;
  private readonly gate: Gate;
  private readonly evaluators: RunEvaluator[];
  private readonly latency: (index: number) => number;
  private readonly places: Map<string, number>;
  private attempts = 0;

  constructor(
    system: System,
    { cases, repeats = 1, gate, evaluators = [{}], baseline, latency, edit, overrides }: RunOptions,
  ) {
    this.system = system;
    this.gate = gateSchema.parse(gate ?? {});
    this.evaluators = evaluators.map((evaluator) => ({ ...EVALUATOR, ...evaluator }));
    this.latency = latency ?? (() => 100);
    this.outcomes = Array.from({ length: cases }, (_, index) => {
      const attempts = Array.from({ length: repeats }, (_, repeat) => this.attempt(index, repeat, false));
      const about = { case_id: `case-${index}`, content_hash: "same", input: "", critical: false, tags: [] };
      return { ...about, attempts, ...edit?.(index) };
    });
    this.places = new Map(this.outcomes.map(({ case_id }, index) => [case_id, index]));
    const whyUnasked = this.gate.extra_attempts ? null : EXTRA_ATTEMPTS_OFF;
    const run = { evaluators: this.evaluators, judge: null, gate: this.gate, isWhole: true, whyUnasked };
    for (let asking: RunToConclude["asking"] = "yes"; ; asking = "done") {
      const conclusion = conclude({
        ...run,
        asking,
        outcomes: this.outcomes,
        baseline: loaded(baseline),
        ...overrides,
      });
      if ("verdict" in conclusion) {
        ({ verdict: this.verdict, figures: this.figures } = conclusion);
        return;
      }
      for (let wave: Wave | null = conclusion.ask; wave; wave = conclusion.confirmation.nextWave()) {
        for (const outcome of this.ask(wave)) conclusion.confirmation.update(outcome);
      }
    }
  }

  approve(extraAttempts = true): SimulatedBaseline {
    const { reliable_attempts } = this.gate;
    const ids = this.evaluators.map(({ id }) => id);
    let plan: ApprovalPlan;
    do {
      plan = new ApprovalPlan(ids, reliable_attempts);
      for (const outcome of this.outcomes) plan.add(outcome);
    } while (extraAttempts && this.ask(plan.wave).length > 0);
    const header = {
      suite: "simulated",
      approved_at: "2026-01-01T00:00:00.000Z",
      labels: {},
      scoring: { evaluators: this.evaluators.map(({ id, fingerprint }) => ({ id, fingerprint })), judge: null },
      extra_attempts: extraAttempts,
      reliable_attempts,
      case_count: this.outcomes.length,
    };
    return { header, records: this.outcomes.map((outcome) => recordOf(outcome, ids, plan.sample)) };
  }

  private ask({ attempts }: Wave): CaseOutcome[] {
    return attempts.map(([id, count]) => {
      const index = this.places.get(id) as number;
      const outcome = this.outcomes[index] as CaseOutcome;
      for (let made = 0; made < count; made += 1)
        outcome.attempts.push(this.attempt(index, outcome.attempts.length, true));
      this.extraCalls += count;
      return outcome;
    });
  }

  private attempt(index: number, attempt: number, extra: boolean): AttemptOutcome {
    const answer = this.system(index, attempt);
    const scores: AttemptOutcome["scores"] = {};
    const endpoint_error = answer === "unanswered";
    for (const [place, { id }] of endpoint_error ? [] : this.evaluators.entries()) {
      const mark = (Array.isArray(answer) ? answer[place] : answer) as Mark;
      const status = typeof mark === "string" ? mark : mark >= 0.5 ? "passed" : "failed";
      scores[id] = {
        status: status === "unscored" ? "skipped" : status,
        value: typeof mark === "string" ? VALUES[mark] : mark,
      };
    }
    const status = endpoint_error ? "errored" : resultStatus(scores);
    const latency_ms = endpoint_error ? null : this.latency(index);
    this.attempts += 1;
    return {
      id: this.attempts,
      extra,
      status,
      endpoint_error,
      latency_ms,
      cost_usd: 0.01,
      judge_cost_usd: 0,
      tokens: 10,
      scores,
    };
  }
}

function loaded(baseline: SimulatedBaseline | undefined): RunToConclude["baseline"] {
  if (!baseline) return null;
  const cases = new CaseTable();
  for (const record of baseline.records) cases.add(record);
  return { id: "baseline", run_id: null, loaded: { header: baseline.header, cases, corrections: [] } };
}

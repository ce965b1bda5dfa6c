import type { Baseline, CaseRecord } from "../../core/contracts/baseline.ts";
import type { ComparedSide } from "../../core/contracts/comparison.ts";
import type { Run } from "../../core/contracts/run.ts";
import type { Scoring } from "../../core/contracts/verdict.ts";
import { baseToCompare } from "../../core/verdict/baseline/base-to-compare.ts";
import { recordOf } from "../../core/verdict/checks/case-record.ts";
import { scoringOf } from "../../core/verdict/checks/run-scoring.ts";
import type { ComparedSettings } from "../../core/verdict/comparison/differences.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { baselineCases, selectBaselines } from "../baselines/index.ts";
import { currentBaseline, getRun, type Plan, runIfKept, runOutcomePages, runPlan } from "../runs/index.ts";
import { settingsOf } from "./plan-settings.ts";

export interface Side {
  /** `null` for a baseline whose run is not in this store. */
  run: Run | null;
  about: ComparedSide;
  scoring: Scoring;
  settings: ComparedSettings;
  /** Equal for two sides whose cases are sure to be the same. */
  cases: string;
  /** Passes that make one of its checks watched. */
  reliableAttempts: number;
  /** Of the cases named, or else of all, a page at a time. */
  records(caseIds: string[] | undefined, identify: boolean): AsyncIterable<CaseRecord[]>;
}

interface RunSide extends Side {
  run: Run;
  plan: Plan;
}

export interface Sides {
  base: Side;
  candidate: RunSide;
  /** The base is what the candidate was judged against. */
  isVerdicts: boolean;
}

export async function openSides(env: Env, scope: Scope, baseId: string, candidateId: string): Promise<Sides> {
  const baseline = await currentBaseline(env, scope, baseId);
  const base = await (baseline ? baselineSide(env, scope, baseline) : runSide(env, scope, baseId));
  const candidate = await runSide(env, scope, candidateId);
  const judgedBy = candidate.run.verdict?.baseline;
  return { base, candidate, isVerdicts: !!judgedBy && [judgedBy.id, baseToCompare(judgedBy)].includes(baseId) };
}

async function runSide(env: Env, scope: Scope, id: string): Promise<RunSide> {
  const [run, plan, [approval]] = await Promise.all([
    getRun(env, scope, id),
    runPlan(env, scope, id),
    selectBaselines(database(env), scope, { runId: id, statuses: ["active"] }),
  ]);
  const { number, suite, created_at, labels } = run;
  const scoring = scoringOf(plan);
  return {
    run,
    plan,
    about: { run_id: run.id, number, suite: suite.name, created_at, labels, approved: approval !== undefined },
    scoring,
    settings: settingsOf(plan),
    reliableAttempts: approval?.reliable_attempts ?? plan.gate.reliable_attempts,
    cases: JSON.stringify([plan.dataset.id, plan.dataset.version, plan.dataset.storage.mapping]),
    async *records(caseIds, identify) {
      const ids = plan.evaluators.map((evaluator) => evaluator.id);
      for await (const page of runOutcomePages(env, scope, run, { caseIds, identify })) {
        yield page.map((outcome) => recordOf(outcome, ids));
      }
    },
  };
}

/** The cases are the baseline's own, as in the verdicts against it. Its run adds answers and settings. */
async function baselineSide(env: Env, scope: Scope, baseline: Baseline): Promise<Side> {
  const { id, suite, approved_at, labels, scoring, status, reliable_attempts } = baseline;
  const run = await runIfKept(env, scope, baseline.run_id);
  const approved = status === "active";
  const origin = run
    ? await runSide(env, scope, run.id)
    : {
        about: { run_id: null, number: null, suite, created_at: approved_at, labels },
        settings: { label: labels },
        cases: id,
      };
  return {
    run,
    about: { ...origin.about, approved },
    scoring,
    settings: origin.settings,
    cases: baseline.updated_from?.length ? id : origin.cases,
    reliableAttempts: reliable_attempts,
    async *records(caseIds) {
      const wanted = caseIds && new Set(caseIds);
      for await (const page of await baselineCases(env, scope, id)) {
        yield wanted ? page.filter((record) => wanted.has(record.id)) : page;
      }
    },
  };
}

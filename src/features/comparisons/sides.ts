import type { Baseline, CaseRecord } from "../../core/contracts/baseline.ts";
import type { ComparedSide } from "../../core/contracts/comparison.ts";
import type { Run } from "../../core/contracts/run.ts";
import type { Scoring } from "../../core/contracts/verdict.ts";
import { AppError } from "../../core/errors.ts";
import { recordsOf } from "../../core/verdict/case-record.ts";
import type { Settings } from "../../core/verdict/differences.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { baselineCases, getRun, type Plan, runOutcomes, runPlan, selectBaselines } from "../runs/index.ts";
import { scoringOf, settingsOf } from "./plan-settings.ts";

export interface Side {
  /** `null` for a baseline whose run is not in this store. */
  run: Run | null;
  about: ComparedSide;
  scoring: Scoring;
  settings: Settings;
  /** Passes that make one of its cases reliable. */
  reliableAttempts: number;
  /** Of the cases named, or else of all. */
  records(caseIds?: string[]): AsyncIterable<CaseRecord>;
}

interface RunSide extends Side {
  run: Run;
  plan: Plan;
}

export interface Sides {
  base: Side;
  candidate: RunSide;
}

export async function openSides(env: Env, scope: Scope, baseId: string, candidateId: string): Promise<Sides> {
  const [baseline] = await selectBaselines(database(env), scope, { id: baseId });
  const base = await (baseline ? baselineSide(env, scope, baseline) : runSide(env, scope, baseId));
  return { base, candidate: await runSide(env, scope, candidateId) };
}

/** A baseline outlives its run. */
export async function runIfKept(env: Env, scope: Scope, id: string | null | undefined): Promise<Run | null> {
  try {
    return id ? await getRun(env, scope, id) : null;
  } catch (error) {
    if (error instanceof AppError && error.kind === "not_found") return null;
    throw error;
  }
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
    records: (caseIds) => recordsOf(runOutcomes(env, scope, run, { caseIds }), scoring),
  };
}

/** The cases are the baseline's own, as in the verdicts against it. Its run adds answers and settings. */
async function baselineSide(env: Env, scope: Scope, baseline: Baseline): Promise<Side> {
  const { id, suite, approved_at, labels, scoring, status, reliable_attempts } = baseline;
  const run = await runIfKept(env, scope, baseline.run_id);
  const approved = status === "active";
  const origin = run
    ? await runSide(env, scope, run.id)
    : { about: { run_id: null, number: null, suite, created_at: approved_at, labels }, settings: { label: labels } };
  return {
    run,
    about: { ...origin.about, approved },
    scoring,
    settings: origin.settings,
    reliableAttempts: reliable_attempts,
    async *records(caseIds) {
      const wanted = caseIds && new Set(caseIds);
      for await (const record of await baselineCases(env, scope, id))
        if (!wanted || wanted.has(record.id)) yield record;
    },
  };
}

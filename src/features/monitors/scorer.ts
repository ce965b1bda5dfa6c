import { createHash } from "node:crypto";
import type { FrozenEvaluator } from "../../core/contracts/evaluator.ts";
import type { FrozenJudge } from "../../core/contracts/judge.ts";
import type { MonitorSettings } from "../../core/contracts/monitor.ts";
import type { Score } from "../../core/contracts/score.ts";
import type { Trace } from "../../core/contracts/trace.ts";
import { canonicalJson } from "../../core/json.ts";
import { needsJudge, usesPass2 } from "../../core/scoring/index.ts";
import { subjectOf } from "../../core/traces/subject.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { freezeEvaluators, openWaitingJudge, scoreSample } from "../evaluators/index.ts";
import { freezeJudge } from "../judges/index.ts";

/** Cloudflare holds back a seventh connection, and D1 needs one. */
const MOST_CALLS = 5;
const LOCAL_BATCH = 20;
const NO_ANSWER: Score = { status: "skipped", value: null, reason: "The trace has no answer.", missing: ["answer"] };

/** A monitor's evaluators and judge as they are saved now. */
export interface Scoring {
  evaluators: FrozenEvaluator[];
  judge: FrozenJudge | null;
  fingerprint: string;
}

export async function freezeScoring(
  env: Env,
  scope: Scope,
  settings: MonitorSettings,
  options: { draftSteps: boolean },
): Promise<Scoring> {
  // Without the cache, which would keep quotes from a trace after it is deleted.
  const judge = settings.judge ? { ...(await freezeJudge(env, scope, settings.judge)), cache: false } : null;
  const { evaluators } = await freezeEvaluators(env, scope, settings.evaluators, judge, [], [], options);
  const parts = [settings.filter, judge?.fingerprint, evaluators.map((each) => [each.fingerprint, each.threshold])];
  return { evaluators, judge, fingerprint: createHash("sha256").update(canonicalJson(parts)).digest("hex") };
}

export interface Scorer {
  /** Without retries. */
  callsPerTrace: number;
  tracesAtOnce: number;
  score(trace: Trace): Promise<Record<string, Score>>;
}

/** `beforeCall` may throw to keep a call from being made. */
export async function openScorer(
  env: Env,
  scope: Scope,
  { evaluators, judge: frozen }: Scoring,
  beforeCall: () => void,
): Promise<Scorer> {
  const callsPerTrace = evaluators.filter(needsJudge).length + evaluators.filter(usesPass2).length;
  const judge = frozen && callsPerTrace > 0 ? await openWaitingJudge(env, scope, frozen, beforeCall) : null;
  return {
    callsPerTrace,
    tracesAtOnce: frozen && judge ? Math.min(frozen.concurrency, MOST_CALLS) : LOCAL_BATCH,
    async score(trace) {
      const subject = subjectOf(trace);
      const scores: [string, Score][] = [];
      for (const evaluator of evaluators) {
        scores.push([evaluator.id, subject ? (await scoreSample(evaluator, subject, judge)).score : NO_ANSWER]);
      }
      return Object.fromEntries(scores);
    },
  };
}

import { createHash } from "node:crypto";
import type { FrozenEvaluator } from "../../core/contracts/evaluator.ts";
import type { FrozenJudge } from "../../core/contracts/judge.ts";
import type { MonitorSettings } from "../../core/contracts/monitor.ts";
import type { Score } from "../../core/contracts/score.ts";
import type { Trace } from "../../core/contracts/trace.ts";
import { canonicalJson } from "../../core/json.ts";
import { callsScorer, needsJudge, type Scorer, usesPass2 } from "../../core/scoring/index.ts";
import { subjectOf } from "../../core/traces/subject.ts";
import { refusalAt } from "../../core/validation/error-place.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { freezeEvaluators, isScorer, openScorer, openWaitingJudge, scoreSample } from "../evaluators/index.ts";
import { spendCalls } from "../identity/index.ts";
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
  const inline = settings.evaluators.findIndex(isScorer);
  if (inline >= 0) {
    const message = "Save an http evaluator first, so that its secrets are encrypted, and give its id here.";
    throw refusalAt(`evaluators[${inline}]`, "scorer_not_saved", message);
  }
  // Without the cache, which would keep quotes from a trace after it is deleted.
  const judge = settings.judge ? { ...(await freezeJudge(env, scope, settings.judge)), cache: false } : null;
  const { evaluators } = await freezeEvaluators(env, scope, settings.evaluators, judge, [], [], {
    ...options,
    keeper: "monitors",
  });
  const parts = [settings.filter, judge?.fingerprint, evaluators.map((each) => [each.fingerprint, each.threshold])];
  return { evaluators, judge, fingerprint: createHash("sha256").update(canonicalJson(parts)).digest("hex") };
}

export interface TraceScorer {
  /** Without retries. */
  callsPerTrace: number;
  tracesAtOnce: number;
  score(trace: Trace): Promise<Record<string, Score>>;
}

/** `beforeCall` may throw to keep a call from being made. */
export async function openTraceScorer(
  env: Env,
  scope: Scope,
  { evaluators, judge: frozen }: Scoring,
  beforeCall: () => void,
): Promise<TraceScorer> {
  const callsPerTrace = evaluators.filter(needsJudge).length + evaluators.filter(usesPass2).length;
  const judge = frozen && callsPerTrace > 0 ? await openWaitingJudge(env, scope, frozen, beforeCall) : null;
  const scorers = new Map<string, Scorer>();
  for (const evaluator of evaluators.filter(callsScorer)) {
    const call = await openScorer(env, scope, evaluator);
    scorers.set(evaluator.id, (request) => spendCalls(env, scope, 1).then(() => call(request)));
  }
  return {
    callsPerTrace,
    tracesAtOnce: judge || scorers.size > 0 ? Math.min(frozen?.concurrency ?? MOST_CALLS, MOST_CALLS) : LOCAL_BATCH,
    async score(trace) {
      const subject = subjectOf(trace);
      const scores: [string, Score][] = [];
      for (const evaluator of evaluators) {
        const scored = subject && (await scoreSample(evaluator, subject, judge, scorers.get(evaluator.id)));
        scores.push([evaluator.id, scored?.score ?? NO_ANSWER]);
      }
      return Object.fromEntries(scores);
    },
  };
}

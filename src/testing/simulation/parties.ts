import assert from "node:assert/strict";
import type { Report } from "../../core/scheduler/state.ts";
import type { Outcome } from "../../core/scheduler/step.ts";
import { type Progress, type ResultWork, stepFor, toScoring } from "../../features/runs/model/progress.ts";
import type { Dice, Scenario } from "./scenario.ts";
import type { Gain, Row } from "./store.ts";

const ERROR = { code: "simulated", message: "It went wrong." };

/**
 * How the simulated endpoint and judge answer a step. Asking for what is already stored fails the simulation.
 * `connected` is whether the step's Caller has the conversation's connection.
 */
export function respond(
  scenario: Scenario,
  dice: Dice,
  { id, step }: ResultWork,
  row: Row,
  connected: boolean,
): Report<Progress, Gain> {
  assert.equal(step.data.phase, row.work.step.data.phase, "A step began before the one before it was stored.");
  const isLost = scenario.session === "connected" && step.data.phase !== "score" && !connected;
  const progress: Progress = isLost ? { ...step.data, phase: "send", job: null, startsOver: true } : step.data;
  const { phase } = progress;
  const [evaluator = "", ...unscored] = progress.unscored;
  const turn = progress.startsOver ? 0 : row.turns;
  if (phase === "score") assert.ok(!row.scores.includes(evaluator), "A stored score was asked for again.");
  else assert.ok(row.turns < scenario.turns, "A stored answer was asked for again.");

  const mishap = drawMishap(scenario, dice, progress);
  if (mishap) return { id, outcome: mishap, changes: null };
  if (phase === "score") {
    return { id, outcome: { kind: "advanced", next: toScoring(progress, unscored) }, changes: { score: evaluator } };
  }
  const open = { ...progress, session: scenario.session };
  if (scenario.polls > 0 && (phase === "send" || !dice.chance(1 / scenario.polls))) {
    const job = phase === "send" ? `${id}-${progress.key}` : progress.job;
    if (phase === "poll") assert.equal(job, row.work.step.data.job, "A job other than the stored one was polled.");
    const next = stepFor({ ...open, phase: "poll", job });
    return { id, outcome: { kind: "advanced", next, waitMs: 2_000 }, changes: null };
  }
  const answered: Progress = { ...open, phase: "send", job: null, startsOver: undefined };
  const next = turn + 1 === scenario.turns ? toScoring(answered, scenario.evaluators) : stepFor(answered);
  const { case: length, reply } = scenario.lengths;
  return { id, outcome: { kind: "advanced", next, received: reply, carries: length + reply }, changes: { turn } };
}

export function failure(progress: Progress, retryable: boolean, hasSession = false): Outcome<Progress> {
  const isScoring = progress.phase === "score";
  const closed = hasSession && !isScoring ? { ...progress, session: undefined, startsOver: true } : progress;
  return {
    kind: "failed",
    fault: { signature: String(retryable), error: ERROR, ...(!isScoring && { lane: "endpoint" }) },
    retryable,
    retry: stepFor(isScoring ? progress : { ...closed, phase: "send", job: null }),
    next: toScoring(closed, progress.unscored.slice(1)),
  };
}

export function refusal(progress: Progress, waitMs: number | null): Outcome<Progress> {
  const next = toScoring(progress, progress.unscored.slice(1));
  return { kind: "throttled", error: ERROR, waitMs, retry: stepFor(progress), next };
}

function drawMishap({ odds, session }: Scenario, dice: Dice, progress: Progress): Outcome<Progress> | null {
  if (dice.chance(odds.callerLost)) return { kind: "lost" };
  if (dice.chance(odds.timeout)) return failure(progress, true, !!session);
  if (dice.chance(odds.rejected)) return failure(progress, false, !!session);
  if (dice.chance(odds.exhausted)) return { kind: "exhausted", error: ERROR, retry: stepFor(progress) };
  if (dice.chance(odds.wayDown)) return { kind: "unavailable", error: ERROR, retry: stepFor(progress) };
  if (dice.chance(odds.longWait)) return refusal(progress, 80_000_000);
  if (dice.chance(odds.throttled)) return refusal(progress, dice.chance(0.5) ? 1_000 : null);
  return null;
}

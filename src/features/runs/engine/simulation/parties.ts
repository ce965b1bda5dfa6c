import assert from "node:assert/strict";
import type { Report } from "../scheduler/state.ts";
import { laneOf, type Outcome, type Work } from "../scheduler/work.ts";
import type { Gain, Row } from "./ledger.ts";
import type { Dice, Scenario } from "./scenario.ts";

/** How the simulated endpoint and judge answer a task. Asking for what is already stored fails the simulation. */
export function respond(scenario: Scenario, dice: Dice, work: Work, row: Row): Report<Gain> {
  const { id, phase } = work;
  const [evaluator = "", ...unscored] = work.unscored;
  assert.equal(phase, row.work.phase, "A step began before the one before it was stored.");
  if (phase === "score") assert.ok(!row.scores.includes(evaluator), "A stored score was asked for again.");
  else assert.ok(row.turns < scenario.turns, "A stored answer was asked for again.");

  const mishap = drawMishap(scenario, dice, work);
  if (mishap) return { id, outcome: mishap, changes: null };
  if (phase === "score")
    return { id, outcome: { kind: "scored", unscored, fault: null }, changes: { score: evaluator } };
  if (scenario.polls > 0 && (phase === "send" || !dice.chance(1 / scenario.polls))) {
    const job = phase === "send" ? `${id}-${work.key}` : work.job;
    if (phase === "poll") assert.equal(job, row.work.job, "A job other than the stored one was polled.");
    return { id, outcome: { kind: "pending", job, waitMs: 2_000 }, changes: null };
  }
  const isLast = row.turns + 1 === scenario.turns;
  return {
    id,
    outcome: { kind: "answered", unscored: isLast ? scenario.evaluators : null, replyLength: scenario.lengths.reply },
    changes: { turn: row.turns },
  };
}

function drawMishap({ odds }: Scenario, dice: Dice, work: Work): Outcome | null {
  const error = { code: "simulated", message: "It went wrong." };
  const failed = (signature: string, retryable: boolean): Outcome => {
    const fault = { lane: laneOf(work), signature, error };
    return { kind: "failed", fault, retryable, replied: !retryable, evaluators: work.unscored.slice(0, 1) };
  };
  if (dice.chance(odds.callerLost)) return { kind: "lost" };
  if (dice.chance(odds.timeout)) return failed("timeout", true);
  if (dice.chance(odds.rejected)) return failed("rejected", false);
  if (dice.chance(odds.exhausted)) return { kind: "exhausted", error };
  if (dice.chance(odds.longWait)) return { kind: "throttled", error, waitMs: 80_000_000 };
  if (dice.chance(odds.throttled)) return { kind: "throttled", error, waitMs: dice.chance(0.5) ? 1_000 : null };
  return null;
}

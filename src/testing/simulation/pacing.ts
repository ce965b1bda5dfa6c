import assert from "node:assert/strict";
import { Scheduler } from "../../core/scheduler/scheduler.ts";
import type { Outcome } from "../../core/scheduler/step.ts";
import { type Progress, stepFor, toScoring } from "../../features/runs/model/progress.ts";
import { Agenda } from "./agenda.ts";
import { failure, refusal } from "./parties.ts";
import { Dice } from "./scenario.ts";
import { type Gain, hasError, SimulatedStore } from "./store.ts";

/** How a party answers: with an HTTP status, with 429 and a `Retry-After`, or not at all since its relay is away. */
export type Response = number | { retryAfterMs: number } | "away";

export interface Call {
  id: number;
  /** Counts all calls from 0. */
  number: number;
  /** From the first call. */
  seconds: number;
  dice: Dice;
}

export interface Trial {
  cases: number;
  concurrency: number;
  latencyMs?: number;
  maxRetries?: number;
  /** Whose calls `respond` answers. The other party always answers. */
  lane?: "endpoint" | "scoring";
  seed?: number;
  respond(call: Call): Response;
}

export interface Paced {
  seconds: number;
  /** Every call of the lane that was not answered, as the seconds at which it was made. */
  unanswered: number[];
  errors: number[];
  waitedFor: Set<string>;
  pause: string | null;
}

const REFUSAL_MS = 2;

/** Plays one run against a party that behaves in a given way, in simulated time, until it ends or pauses. */
export function pace({
  cases,
  concurrency,
  latencyMs = 100,
  maxRetries = 1,
  lane = "endpoint",
  ...trial
}: Trial): Paced {
  const dice = new Dice(trial.seed ?? 0);
  const agenda = new Agenda();
  const evaluators = lane === "scoring" ? ["judged"] : [];
  const store = new SimulatedStore({ chunkSizes: [cases], turns: 1, evaluators, lengths: { case: 1, reply: 1 } });
  const limits = { party: "The party", concurrency, maxRetries, metered: true };
  const paced: Paced = { seconds: 0, unanswered: [], errors: [], waitedFor: new Set(), pause: null };
  const startedAt = agenda.now;
  const seconds = (): number => (agenda.now - startedAt) / 1000;
  let calls = 0;
  let stopped = false;

  store.admit();
  const scheduler: Scheduler<Progress, Gain> = new Scheduler(
    { lanes: { scoring: limits, endpoint: limits }, chunks: 0 },
    { admitted: 0, workedBefore: false, watchForRepeatedError: cases > 10, holders: [] },
    {
      now: () => agenda.now,
      random: () => dice.roll(),
      save(saves) {
        for (const save of saves) store.save(save);
        if (scheduler.waiting) paced.waitedFor.add(scheduler.waiting.code);
      },
      load: (after, limit) => store.load(after, limit),
      reopen: (lanes) => store.reopen(lanes),
      dispatch(caller, works) {
        for (const { id, step } of works) {
          const response =
            caller.lane === lane ? trial.respond({ id, number: calls++, seconds: seconds(), dice }) : 200;
          if (response !== 200) paced.unanswered.push(seconds());
          const report = { id, outcome: outcomeOf(response, step.data, evaluators), changes: null };
          const takes = response === 200 ? latencyMs * (0.9 + dice.roll() / 5) : REFUSAL_MS;
          agenda.after(takes, () => scheduler.handle({ type: "reported", reports: [report] }));
        }
      },
      askForChunk: () => assert.fail("All cases are stored."),
      lease: (reply) => agenda.after(0, () => scheduler.handle({ type: "leased", reply })),
      wake: agenda.timer(() => scheduler.handle({ type: "tick" })),
      paused({ code }) {
        [paced.pause, stopped] = [code, true];
      },
      drained() {
        stopped = true;
      },
    },
  );
  scheduler.handle({ type: "tick" });
  while (!stopped) assert.ok(agenda.advance() && seconds() < 86_400, "The run neither ends nor pauses.");
  return { ...paced, seconds: seconds(), errors: store.rows.filter(hasError).map(({ work }) => work.id) };
}

function outcomeOf(response: Response, progress: Progress, evaluators: string[]): Outcome<Progress> {
  if (response === 200)
    return { kind: "advanced", next: toScoring(progress, progress.phase === "send" ? evaluators : []) };
  if (response === "away")
    return { kind: "unavailable", error: { code: "away", message: "" }, retry: stepFor(progress) };
  if (typeof response === "object") return refusal(progress, response.retryAfterMs);
  if (response === 429) return refusal(progress, null);
  return { ...failure(progress, response >= 500), ...(response === 503 && { saysDown: true }) };
}

import type { LaneLimits } from "../../core/scheduler/lane.ts";
import type { Workload } from "../../core/scheduler/state.ts";
import { seededRandom } from "../../core/statistics/seeded-random.ts";
import type { Progress } from "../../features/runs/model/progress.ts";

/** Everything that one seed decides: the run's shape, and how often each thing goes wrong. */
export interface Scenario {
  workload: Workload;
  chunkSizes: number[];
  turns: number;
  polls: number;
  session: Progress["session"];
  evaluators: string[];
  /** Of each case and each reply, in characters. */
  lengths: { case: number; reply: number };
  quota: { open: number; calls: number };
  /** How many times a person cancels, resumes, retries, approves or reviews. */
  commands: number;
  odds: Record<Mishap, number>;
}

type Mishap = keyof typeof WORST_ODDS;

const WORST_ODDS = {
  messageLost: 0.6,
  messageRepeated: 0.6,
  /** Before or after any one thing that the scheduler does. */
  crash: 0.02,
  storageFails: 0.05,
  jobFails: 0.6,
  callerLost: 0.2,
  quotaUnreachable: 0.4,
  timeout: 0.3,
  rejected: 0.2,
  throttled: 0.4,
  wayDown: 0.1,
  longWait: 0.01,
  exhausted: 0.01,
};

export class Dice {
  /** From 0 to 1. */
  readonly roll: () => number;

  constructor(seed: number) {
    this.roll = seededRandom(seed);
  }

  between(least: number, most: number): number {
    return least + Math.floor(this.roll() * (most - least + 1));
  }

  chance(odds: number): boolean {
    return this.roll() < odds;
  }
}

export function drawScenario(dice: Dice): Scenario {
  // A few runs are larger than the scheduler's window.
  const largestChunk = dice.chance(0.01) ? 900 : 25;
  const chunkSizes = Array.from({ length: dice.between(1, 5) }, () => dice.between(1, largestChunk));
  const lane = (metered: boolean): LaneLimits => ({
    party: "The party",
    metered,
    concurrency: dice.between(1, 23),
    maxRetries: dice.between(0, 3),
  });
  const evaluators = ["first", "second"].slice(0, dice.between(0, 2));
  const odds = Object.entries(WORST_ODDS).map(([mishap, worst]) => [
    mishap,
    dice.chance(0.5) ? worst * dice.roll() : 0,
  ]);
  return {
    workload: {
      lanes: { scoring: lane(evaluators.length > 0), endpoint: lane(true) },
      chunks: chunkSizes.length,
    },
    chunkSizes,
    turns: dice.chance(0.3) ? dice.between(2, 4) : 1,
    polls: dice.chance(0.3) ? dice.between(1, 4) : 0,
    session: ([undefined, undefined, "open", "connected"] as const)[dice.between(0, 3)],
    evaluators,
    lengths: { case: dice.chance(0.1) ? 1_000_000 : 200, reply: dice.chance(0.1) ? dice.between(1, 10_000_000) : 500 },
    quota: {
      open: dice.chance(0.2) ? dice.between(1, 6) : 1_000,
      calls: dice.chance(0.2) ? dice.between(5, 200) : 1e9,
    },
    commands: dice.chance(0.6) ? dice.between(1, 12) : 0,
    odds: Object.fromEntries(odds),
  };
}

import { SimulatedRun, type System } from "../../src/testing/samples/simulated-runs.ts";
import { Dice } from "../../src/testing/simulation/scenario.ts";

export interface Mix {
  name: string;
  /** Draws the chance that a case passes an attempt. */
  draw(dice: Dice): number;
}

export interface GateFigures {
  /** Runs of the unchanged system that did not exit 0, and the extra calls that they made. */
  falseAlarms: number;
  extraCalls: number;
  /** For each of `FORMER_PASS_RATES`: the run failed, and named that case as confirmed. */
  named: number[];
}

const CASES = 1_000;
/** The first cases pass this often until, one at a time, they come to fail always. */
export const FORMER_PASS_RATES = [1, 0.9, 0.8];

/** Of the cases that are not flaky, a tenth always fail. */
const steady = (dice: Dice): number => Number(!dice.chance(0.1));

export const MIXES: Mix[] = [
  { name: "30% flaky, evenly", draw: (dice) => (dice.chance(0.3) ? dice.roll() : steady(dice)) },
  { name: "30% pass 2 times in 7", draw: (dice) => (dice.chance(0.3) ? 2 / 7 : steady(dice)) },
  { name: "All pass 2 times in 7", draw: () => 2 / 7 },
  { name: "All pass about 9 times in 10", draw: (dice) => 0.8 + 0.2 * dice.roll() },
];

/** A quarter of the trials also break a case, which takes three more runs. */
export function measureGate(mix: Mix, trials: number, firstSeed: number): GateFigures {
  const played = Array.from({ length: trials }, (_, trial) =>
    playTrial(mix, new Dice(firstSeed + trial), trial % 4 === 0),
  );
  const mean = (figures: number[]): number => figures.reduce((sum, figure) => sum + figure, 0) / figures.length;
  return {
    falseAlarms: mean(played.map(({ falseAlarms }) => falseAlarms)),
    extraCalls: mean(played.map(({ extraCalls }) => extraCalls)),
    named: FORMER_PASS_RATES.map((_, index) => mean(played.flatMap(({ named }) => named[index] ?? []))),
  };
}

/** Approves a run of a new system, then judges it unchanged, and again with each of the first cases broken. */
function playTrial(mix: Mix, dice: Dice, breaks: boolean): GateFigures {
  const chances = Array.from({ length: CASES }, (_, index) => FORMER_PASS_RATES[index] ?? mix.draw(dice));
  const system: System = (index) => (dice.chance(chances[index] ?? 0) ? "passed" : "failed");
  const baseline = new SimulatedRun(system, { cases: CASES }).approve();
  const unchanged = new SimulatedRun(system, { cases: CASES, baseline });
  const named = (breaks ? FORMER_PASS_RATES : []).map((_, victim) => {
    const damaged: System = (index, attempt) => (index === victim ? "failed" : system(index, attempt));
    const { verdict } = new SimulatedRun(damaged, { cases: CASES, baseline });
    return Number(verdict.outcome === "fail" && verdict.confirmed.includes(`case-${victim}`));
  });
  return { falseAlarms: Number(unchanged.verdict.exit_code !== 0), extraCalls: unchanged.extraCalls, named };
}

import { SimulatedRun, type System } from "../../src/testing/samples/simulated-runs.ts";
import { Dice } from "../../src/testing/simulation/scenario.ts";

export interface Setting {
  cases: number;
  /** The share of cases that pass only by chance. */
  flaky: number;
  /** The chance that a flaky case passes an attempt. Left out, each draws its own from 0 to 1. */
  passChance?: number;
}

/** Means over the trials. All but `detected` are of runs of the unchanged system. */
export interface GateFigures {
  falseAlarms: number;
  inconclusive: number;
  extraCalls: number;
  /** False alarms of the obvious gate, which fails on any case that passed before and fails now. */
  anyNewFailure: number;
  /** The run failed, and named the broken case as confirmed. */
  detected: number;
}

/** Of the cases that are not flaky, the share that always fails. */
const KNOWN_FAILURES = 0.1;

export function measureGate(setting: Setting, trials: number, firstSeed: number): GateFigures {
  const played = Array.from({ length: trials }, (_, trial) => playTrial(setting, new Dice(firstSeed + trial)));
  const mean = (figure: keyof GateFigures): number => played.reduce((sum, trial) => sum + trial[figure], 0) / trials;
  return {
    falseAlarms: mean("falseAlarms"),
    inconclusive: mean("inconclusive"),
    extraCalls: mean("extraCalls"),
    anyNewFailure: mean("anyNewFailure"),
    detected: mean("detected"),
  };
}

/** Approves a run of a new system, then judges it unchanged, and again with one sound case broken. */
function playTrial(setting: Setting, dice: Dice): GateFigures {
  const { cases } = setting;
  const chances = drawPassChances(setting, dice);
  const sound = chances.flatMap((chance, index) => (chance === 1 ? index : []));
  const victim = sound[dice.between(0, sound.length - 1)];
  const system: System = (index) => (dice.chance(chances[index] ?? 0) ? "passed" : "failed");
  const damaged: System = (index, attempt) => (index === victim ? "failed" : system(index, attempt));

  const baseline = new SimulatedRun(system, { cases }).approve();
  const unchanged = new SimulatedRun(system, { cases, baseline });
  const { verdict } = new SimulatedRun(damaged, { cases, baseline });
  const newlyFails = unchanged.outcomes.some(
    ({ attempts }, index) => attempts[0]?.status === "failed" && baseline.records[index]?.passed === 1,
  );
  return {
    falseAlarms: Number(unchanged.verdict.exit_code !== 0),
    inconclusive: Number(unchanged.verdict.outcome === "inconclusive"),
    extraCalls: unchanged.extraCalls,
    anyNewFailure: Number(newlyFails),
    detected: Number(verdict.outcome === "fail" && verdict.confirmed.includes(`case-${victim}`)),
  };
}

/** Shuffled, since the order of the cases decides which are asked again once there are too many. */
function drawPassChances({ cases, flaky, passChance }: Setting, dice: Dice): number[] {
  const draw = (index: number): number =>
    index < cases * flaky ? (passChance ?? dice.roll()) : Number(!dice.chance(KNOWN_FAILURES));
  return Array.from({ length: cases }, (_, index) => ({ chance: draw(index), place: dice.roll() }))
    .sort((first, second) => first.place - second.place)
    .map(({ chance }) => chance);
}

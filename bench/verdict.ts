// How often the gate raises a false alarm, and how often it names one broken case: verdict.ts [TRIALS] [FIRST_SEED]
import { measureGate, type Setting } from "./verdict/measure-gate.ts";

const MOST_FALSE_ALARMS = 0.05;
const LEAST_DETECTION = 0.99;

const [trials = 2_000, firstSeed = 0] = process.argv.slice(2).map(Number);
const promised: Setting[] = [200, 1_000].flatMap((cases) => [0.1, 0.3].map((flaky) => ({ cases, flaky })));
/** Flaky cases that pass 2 times in 7 are confirmed most often; those that pass 4 in 5 are asked again most often. */
const hardest: Setting[] = [2 / 7, 4 / 5].map((passChance) => ({ cases: 1_000, flaky: 0.3, passChance }));

const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;

console.log(`${trials} trials a setting, from seed ${firstSeed}.\n`);
console.log(
  "| Cases | Flaky | A flaky case passes | False alarms | Inconclusive | Detected | Extra calls | Any new failure |",
);
console.log("|---|---|---|---|---|---|---|---|");
for (const setting of [...promised, ...hardest]) {
  const { falseAlarms, inconclusive, detected, extraCalls, anyNewFailure } = measureGate(setting, trials, firstSeed);
  const chance = setting.passChance === undefined ? "0% to 100%" : percent(setting.passChance);
  const rates = [falseAlarms, inconclusive, detected].map(percent);
  const cells = [
    setting.cases,
    percent(setting.flaky),
    chance,
    ...rates,
    extraCalls.toFixed(1),
    percent(anyNewFailure),
  ];
  console.log(`| ${cells.join(" | ")} |`);
  if (promised.includes(setting) && (falseAlarms > MOST_FALSE_ALARMS || detected < LEAST_DETECTION)) {
    console.error("That misses the promise of at most 5% false alarms and at least 99% detection.");
    process.exitCode = 1;
  }
}

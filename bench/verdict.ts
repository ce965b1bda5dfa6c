// How often the gate raises a false alarm, and how often it names one broken case: verdict.ts [TRIALS] [FIRST_SEED]
import { FORMER_PASS_RATES, MIXES, measureGate } from "./verdict/measure-gate.ts";

const MOST_FALSE_ALARMS = 0.01;
const LEAST_NAMED = [1, 0.97, 0.85];

const [trials = 2_000, firstSeed = 0] = process.argv.slice(2).map(Number);
const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;

console.log(`1,000 cases, ${trials} trials a row, from seed ${firstSeed}.\n`);
console.log(
  `| The other cases | False alarms | Named, if it passed ${FORMER_PASS_RATES.map(percent).join(", ")} | Extra calls a run |`,
);
console.log("|---|---|---|---|");
for (const mix of MIXES) {
  const { falseAlarms, named, extraCalls } = measureGate(mix, trials, firstSeed);
  console.log(
    `| ${mix.name} | ${percent(falseAlarms)} | ${named.map(percent).join(", ")} | ${extraCalls.toFixed(0)} |`,
  );
  if (falseAlarms > MOST_FALSE_ALARMS || named.some((share, index) => share < (LEAST_NAMED[index] ?? 1))) {
    console.error(
      `That misses the promise: at most 1% false alarms, and at least ${LEAST_NAMED.map(percent).join(", ")} named.`,
    );
    process.exitCode = 1;
  }
}

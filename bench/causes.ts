// How often the first cause is the planted one, and how often chance is given a cause: causes.ts [TRIALS]
import { findCauses } from "../src/core/causes/find-causes.ts";
import { observeRun, REGRESSIONS } from "../src/testing/samples/planted-regressions.ts";
import { Dice } from "../src/testing/simulation/scenario.ts";

const SIZES = [40, 200];
const [trials = 100] = process.argv.slice(2).map(Number);

function shareOf(count: number, holds: (dice: Dice) => boolean): number {
  return Array.from({ length: count }, (_, seed) => holds(new Dice(seed))).filter(Boolean).length / count;
}

function report(name: string, shares: number[], isMet: (share: number) => boolean): void {
  console.log(`| ${name} | ${shares.map((share) => `${(share * 100).toFixed(1)}%`).join(" | ")} |`);
  if (!shares.every(isMet)) process.exitCode = 1;
}

console.log(`| Planted | ${SIZES.map((size) => `${size} cases`).join(" | ")} |\n|---|${"---|".repeat(SIZES.length)}`);
for (const [name, regression] of Object.entries(REGRESSIONS)) {
  const isFirst = (size: number) => (dice: Dice) =>
    regression.says.test(findCauses(observeRun(regression, size, dice))[0]?.text ?? "");
  report(
    name,
    SIZES.map((size) => shareOf(trials, isFirst(size))),
    (share) => share >= 0.9,
  );
}
const isGiven = (size: number) => (dice: Dice) => findCauses(observeRun(null, size, dice)).length > 0;
report(
  "Nothing: a cause is given",
  SIZES.map((size) => shareOf(5 * trials, isGiven(size))),
  (share) => share <= 0.05,
);

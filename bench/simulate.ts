// Plays many more fault schedules through the engine than the tests do: simulate.ts [COUNT] [FIRST_SEED]
import { simulate } from "../src/testing/simulation/simulate.ts";
import type { Totals } from "../src/testing/simulation/world.ts";

const [count = 100_000, first = 0] = process.argv.slice(2).map(Number);
const total: Totals = { results: 0, calls: 0, crashes: 0, pauses: 0, commands: 0, waves: 0 };

for (let seed = first; seed < first + count; seed += 1) {
  try {
    const played = simulate(seed);
    for (const figure of Object.keys(total) as (keyof Totals)[]) total[figure] += played[figure];
  } catch (cause) {
    throw new Error(`Seed ${seed} failed.`, { cause });
  }
}

const figures = Object.entries(total).map(([figure, sum]) => `${sum.toLocaleString("en")} ${figure}`);
console.log(`${count.toLocaleString("en")} schedules kept every promise, through ${figures.join(", ")}.`);

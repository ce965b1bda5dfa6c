import type { Run } from "../../../src/core/contracts/run.ts";
import { baseToCompare } from "../../../src/core/verdict/baseline/base-to-compare.ts";

export interface Pair {
  base?: string | undefined;
  candidate?: string | undefined;
}

/** The baseline that a run was judged against, or else the run of its suite before it. `runs` are newest first. */
function usualBase(candidate: Run, runs: Run[]): string | undefined {
  const baseline = candidate.verdict?.baseline;
  if (baseline && baseline.run_id !== candidate.id) return baseToCompare(baseline);
  return runs.find(({ suite, number }) => suite.id === candidate.suite.id && number < candidate.number)?.id;
}

/** Fills in whichever side the address leaves out, preferring the newest run that has something to be compared with. */
export function chosenPair(given: Pair, runs: Run[]): Pair {
  const others = runs.filter(({ id }) => id !== given.base);
  const candidate = given.candidate ?? (others.find((run) => usualBase(run, runs)) ?? others[0])?.id;
  const run = runs.find(({ id }) => id === candidate);
  return { base: given.base ?? (run && usualBase(run, runs)), candidate };
}

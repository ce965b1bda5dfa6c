import type { Gate } from "../../contracts/verdict.ts";
import type { Suspect } from "./suspects.ts";

/** The chance of a false alarm that each of the two tests is allowed: single checks, and a spread-out drop. */
export const FALSE_ALARM_CHANCE = 0.005;
/** A watched check had 0, 1 or 2 failures, and each way takes its share of the chance. */
const WAYS_TO_BE_WATCHED = 3;
/** With fewer passes the bound would ask for thousands of attempts. */
const LEAST_PASSES = 4;

/**
 * The most that bad luck can do, whatever a check's true pass rate: the chance that it is watched after `earlier`
 * failures, and then fails `failures` times in a row.
 */
function chanceOfBadLuck(passes: number, earlier: number, failures: number): number {
  let orders = 1;
  for (let failure = 1; failure <= earlier; failure += 1) orders *= (passes - 1 + failure) / failure;
  const worstRate = passes / (passes + earlier + failures);
  return orders * worstRate ** passes * (1 - worstRate) ** (earlier + failures);
}

/** How many failures in a row confirm a break, among this many checks. */
export class EvidenceNeeded {
  private readonly level: number;
  private readonly passes: number;
  private readonly fixed: number | undefined;

  constructor(checks: number, passesNeeded: number, { confirm_attempts }: Pick<Gate, "confirm_attempts">) {
    this.level = FALSE_ALARM_CHANCE / (WAYS_TO_BE_WATCHED * Math.max(1, checks));
    this.passes = Math.max(LEAST_PASSES, passesNeeded);
    this.fixed = confirm_attempts;
  }

  /** For a check that fails together with others, `together` in all. */
  failures(earlierFailures: number, together = 1): number {
    if (this.fixed) return this.fixed;
    let failures = 1;
    while (this.companyNeeded({ earlierFailures, failures }) > together) failures += 1;
    return failures;
  }

  /** How many checks confirm one another, by the procedure of Benjamini and Hochberg. */
  together(suspects: Suspect[]): number {
    const needs = Float64Array.from(suspects, (suspect) => this.companyNeeded(suspect)).sort();
    return needs.findLastIndex((need, index) => need <= index + 1) + 1;
  }

  isEnough(suspect: Suspect, together: number): boolean {
    return this.companyNeeded(suspect) <= Math.max(1, together);
  }

  private companyNeeded({ earlierFailures, failures }: Pick<Suspect, "earlierFailures" | "failures">): number {
    if (failures === 0) return Number.POSITIVE_INFINITY;
    if (this.fixed) return failures >= this.fixed ? 1 : Number.POSITIVE_INFINITY;
    return chanceOfBadLuck(this.passes, earlierFailures, failures) / this.level;
  }
}

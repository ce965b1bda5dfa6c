import type { CheckCounts } from "../../contracts/verdict.ts";

/** A check's attempts in order, a letter each: `p`assed, `f`ailed, `s`kipped or `e`rrored. Empty if it had none. */
export type History = string;

/** What a baseline knows of a check. */
export type Standing = keyof CheckCounts;

/** With this many failures before its last needed pass, a check is not watched. */
const FAILURES_TO_GIVE_UP = 3;
const ERRORS_TO_GIVE_UP = "eee";

export function countOf(history: History, letters: string): number {
  let count = 0;
  for (let index = 0; index < history.length; index += 1) if (letters.includes(history[index] as string)) count += 1;
  return count;
}

/** A skip is no pass, so it counts. An error says nothing of the system, so it does not. */
export function failuresIn(history: History): number {
  return countOf(history, "fs");
}

export function wasScored(history: History): boolean {
  return history.includes("p") || history.includes("f");
}

export function keepsErroring(history: History): boolean {
  return history.endsWith(ERRORS_TO_GIVE_UP);
}

/** Counts up to the attempt that decides whether the check is watched. Later ones change nothing. */
function untilDecided(history: History, passesNeeded: number): { passes: number; failures: number } {
  let passes = 0;
  let failures = 0;
  for (const letter of history) {
    if (passes === passesNeeded || failures === FAILURES_TO_GIVE_UP) break;
    if (letter === "p") passes += 1;
    else if (letter !== "e") failures += 1;
  }
  return { passes, failures };
}

/** `failures` are those that it had on the way to being watched. */
export function standingOf(history: History, passesNeeded: number): { standing: Standing; failures: number } {
  if (!wasScored(history)) return { standing: "new", failures: 0 };
  const { passes, failures } = untilDecided(history, passesNeeded);
  if (passes === passesNeeded) return { standing: "watched", failures };
  if (failures === 0) return { standing: "unproven", failures };
  return { standing: history.includes("p") ? "flaky" : "failing", failures };
}

/** How many more attempts an approval is sure to need for this check. */
export function attemptsWanted(history: History, passesNeeded: number): number {
  const scored = history.length - countOf(history, "e");
  if (history === "" || (scored > 0 && !wasScored(history))) return 0;
  const { passes, failures } = untilDecided(history, passesNeeded);
  const wanted = Math.max(passesNeeded - scored, Math.min(passesNeeded - passes, FAILURES_TO_GIVE_UP - failures));
  const lastErrors = /e*$/.exec(history.slice(-ERRORS_TO_GIVE_UP.length))?.[0].length ?? 0;
  return lastErrors > 0 ? Math.min(wanted, ERRORS_TO_GIVE_UP.length - lastErrors) : wanted;
}

import { diffWordsWithSpace } from "diff";

export interface Stretch {
  text: string;
  side: "both" | "base" | "candidate";
}

/** Bounds the time on long answers that have little in common. */
const MOST_EDITS = 600;
const LEAD_IN = 28;

const lengthOf = (stretches: Stretch[]): number => stretches.reduce((sum, { text }) => sum + text.trim().length, 0);

/** The words that differ, or `undefined` when most do and marking them would only be noise. */
export function diffWords(base: string, candidate: string): Stretch[] | undefined {
  const stretches = diffWordsWithSpace(base, candidate, { maxEditLength: MOST_EDITS })?.map(
    ({ value, added, removed }): Stretch => ({ text: value, side: added ? "candidate" : removed ? "base" : "both" }),
  );
  if (!stretches) return undefined;
  const shared = lengthOf(stretches.filter(({ side }) => side === "both"));
  return 2 * shared >= Math.min(base.length, candidate.length) ? stretches : undefined;
}

/** Starts just before the first difference, so that one line of a table shows it. */
export function fromFirstDifference(stretches: Stretch[]): Stretch[] {
  const [first, ...rest] = stretches;
  if (first?.side !== "both" || rest.length === 0 || first.text.length <= LEAD_IN) return stretches;
  return [{ ...first, text: `…${first.text.slice(-LEAD_IN).replace(/^\S*\s/, "")}` }, ...rest];
}

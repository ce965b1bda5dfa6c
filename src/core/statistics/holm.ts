/** A change is significant if its adjusted p-value is under this. */
export const ALPHA = 0.05;

/** Holm's step-down adjustment. The adjusted p-values come back in the order given. */
export function holm(pValues: number[]): number[] {
  const ascending = [...pValues.entries()].sort(([, a], [, b]) => a - b);
  const adjusted = [...pValues];
  let highest = 0;
  for (const [rank, [index, pValue]] of ascending.entries()) {
    highest = Math.max(highest, Math.min(1, pValue * (pValues.length - rank)));
    adjusted[index] = highest;
  }
  return adjusted;
}

/** How many items two lists have in common, each counted as often as both hold it. */
export function countShared(given: string[], wanted: string[]): number {
  const unused = new Map<string, number>();
  for (const item of wanted) unused.set(item, (unused.get(item) ?? 0) + 1);
  let shared = 0;
  for (const item of given) {
    const left = unused.get(item) ?? 0;
    if (left === 0) continue;
    unused.set(item, left - 1);
    shared += 1;
  }
  return shared;
}

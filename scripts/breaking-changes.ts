import { apiCompare } from "api-smart-diff";

/** What a client written against `released` could no longer rely on. */
export function breakingChanges(released: object, current: object): string[] {
  const { diffs } = apiCompare(released, current);
  const breaking = diffs.filter(({ type }) => type === "breaking");
  return [...new Set(breaking.map(({ action, path }) => `${action}: ${path.join(" > ")}`))];
}

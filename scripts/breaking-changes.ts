import { apiCompare, type Diff } from "api-smart-diff";

/** What a client written against `released` could no longer rely on. */
export function breakingChanges(released: object, current: object): string[] {
  // The library rewrites the documents that it is given.
  const { diffs } = apiCompare(structuredClone(released), structuredClone(current));
  // A shared schema is judged where a route uses it, since only that tells a request from a reply.
  const breaking = diffs.filter((diff) => diff.path[0] !== "components" && breaks(diff));
  return [...new Set(breaking.map(({ action, path }) => `${action}: ${path.join(" > ")}`))];
}

/** Stricter than the library: we refuse unknown keys, so even an optional field must stay, and keep its type. */
function breaks({ type, action, path }: Diff): boolean {
  const removesField = action === "remove" && (path.at(-2) === "properties" || path.at(-2) === "parameters");
  return type === "breaking" || removesField || (action === "replace" && path.at(-1) === "type");
}

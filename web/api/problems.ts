import { ApiError } from "../../src/client/client.ts";
import type { Problem } from "../../src/core/contracts/common.ts";
import { AppError, type Issue, messageOf } from "../../src/core/errors.ts";

export function problemOf(error: unknown): Problem | undefined {
  return error instanceof ApiError ? error.problem : undefined;
}

export function isStale(error: unknown): boolean {
  return problemOf(error)?.code === "stale_record";
}

/** What is wrong and where, whether the server said so or the core's own checks did, here in the browser. */
export function issuesOf(error: unknown): Issue[] {
  return (error instanceof AppError ? error.details.issues : problemOf(error)?.issues) ?? [];
}

/** What the screen calls the places of a request, by path. A list's path with `[]` gives the noun for one item, and
 * a path with `%` the advice for a share that is typed as a percentage. */
export type Labels = ReadonlyMap<string, string>;

const STALE =
  "Someone else changed this while you were editing, so nothing was saved. Your edits are kept, on top of theirs. Check them, and save again.";
const NO_LABELS: Labels = new Map();

/** An error's message in the screen's own words, with no path of a request in it. */
export function explain(error: unknown, labels: Labels = NO_LABELS): string {
  if (isStale(error)) return STALE;
  const issues = issuesOf(error);
  if (issues.length === 0) return withLabels(messageOf(error), labels);
  const describe = (issue: Issue): string =>
    (issue.path && `${labelAt(issue.path, labels)}: `) + adviceOf(issue, labels);
  return issues.map(describe).join("\n");
}

/** An issue's message, in the unit and the words of the screen. */
export function adviceOf({ path, message }: Issue, labels: Labels): string {
  return labels.get(`${path}%`) ?? withLabels(message, labels);
}

/** Puts labels in place of the keys that a message names. Quotes and placeholders hold the user's own text. */
function withLabels(message: string, labels: Labels): string {
  return message.replace(/"[^"]*"|\{\{.*?\}\}|\b[a-z]+(?:[._][a-z]+)+\b/g, (word) =>
    labels.has(word) ? `"${labels.get(word)}"` : word,
  );
}

/** The longest start of the path that has a label is named by it, and the rest is spelled out. */
function labelAt(path: string, labels: Labels): string {
  let words = "";
  for (const { 0: step, 1: position, index } of path.matchAll(/\[(\d+)\]|[^.[]+/g)) {
    const label = labels.get(path.slice(0, index + step.length));
    if (label) words = label;
    else if (position) words = `${labels.get(`${path.slice(0, index)}[]`) ?? singular(words)} ${Number(position) + 1}`;
    else words += (words && ", ") + step.replaceAll("_", " ");
  }
  return words.charAt(0).toUpperCase() + words.slice(1);
}

function singular(words: string): string {
  return words.replace(/(?<!s)s$/, "") || "item";
}

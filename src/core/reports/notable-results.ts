import type { Result } from "../contracts/result.ts";
import { decimal } from "../verdict/wording.ts";
import type { RunSource } from "./source.ts";

export interface NotableResult {
  result: Result;
  /** Why it is singled out. */
  note: string;
  /** What the baseline's run answered. */
  before: string | null;
}

export function isFault({ status }: Result): boolean {
  return status === "failed" || status === "errored";
}

/** One line for each thing that went wrong with a result. */
export function faultLines({ error, scores }: Result): string[] {
  if (error) return [`${error.code}: ${error.message}`];
  return Object.entries(scores).flatMap(([id, { status, value, reason, review }]) => {
    if (status !== "failed" && status !== "errored") return [];
    if (review) return `${id} failed in review by ${review.reviewer}: ${review.note}`;
    return `${id} ${status}${value === null ? "" : ` (${decimal(value)})`}: ${reason}`;
  });
}

/** The cases that the verdict names, the weightiest first. */
export async function namedResults(source: RunSource, limit: number): Promise<NotableResult[]> {
  const { confirmed = [], critical_failed = [], unconfirmed = [] } = source.run.verdict ?? {};
  const ids = [...new Set([...confirmed, ...critical_failed, ...unconfirmed])].slice(0, limit);
  if (ids.length === 0) return [];
  const failed = await firstOfEachCase(source.results(ids), "failed");
  const passed = await firstOfEachCase(source.baselineResults(ids), "passed");
  return ids.flatMap((id) => {
    const result = failed.get(id);
    const notes = [
      critical_failed.includes(id) && "critical",
      confirmed.includes(id) && "broke, confirmed",
      unconfirmed.includes(id) && "broke, unconfirmed",
    ];
    return result
      ? { result, note: notes.filter(Boolean).join(", "), before: passed.get(id)?.actual_output ?? null }
      : [];
  });
}

/** The first with that status, or else any: a check can break by erroring or by being skipped, too. */
async function firstOfEachCase(
  results: ReturnType<RunSource["results"]>,
  status: Result["status"],
): Promise<Map<string, Result>> {
  const found = new Map<string, Result>();
  for await (const result of results) {
    if (found.get(result.case_id)?.status !== status) found.set(result.case_id, result);
  }
  return found;
}

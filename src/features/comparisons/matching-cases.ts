import type { ComparedCaseQuery } from "../../core/contracts/comparison.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import type { OpenComparison } from "./compare-runs.ts";
import { type CaseIds, type PairedCase, pairCases } from "./pair-cases.ts";

type CaseFilter = Pick<ComparedCaseQuery, "group" | "tag" | "case_id" | "search">;

/** Only the latest list is kept, which bounds the memory and is what the next page asks for. */
let latest: { key: string; ids: CaseIds[] } | undefined;

/** In the comparison's order. Finding them takes reading both runs. */
export async function matchingCaseIds(
  env: Env,
  scope: Scope,
  opened: OpenComparison,
  { group, tag, case_id, search = "" }: CaseFilter,
): Promise<CaseIds[]> {
  const runs = [opened.base.run, opened.candidate.run];
  const key = JSON.stringify([opened.ref.id, runs.map((run) => run?.revision), group, tag, case_id, search]);
  // An open run gains results within one revision.
  const isSettled = runs.every((run) => !run || run.status === "completed");
  if (isSettled && latest?.key === key) return latest.ids;

  const ids: CaseIds[] = [];
  const isLookUp = case_id !== undefined && opened.base.cases === opened.candidate.cases;
  const matches = (paired: PairedCase): boolean => {
    if (case_id !== undefined && paired.case_id !== case_id) return false;
    if ((group && paired.group !== group) || (tag && !paired.tags.includes(tag))) return false;
    return (
      !search ||
      [paired.case_id, paired.inputStart ?? ""].some((text) => text.toLowerCase().includes(search.toLowerCase()))
    );
  };
  for await (const part of pairCases(env, scope, opened, isLookUp ? [[case_id, case_id]] : undefined)) {
    for (const paired of part) if (matches(paired)) ids.push([paired.base?.id, paired.candidate?.id]);
  }
  if (isSettled && case_id === undefined) latest = { key, ids };
  return ids;
}

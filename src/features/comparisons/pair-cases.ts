import type { CaseRecord } from "../../core/contracts/baseline.ts";
import type { ComparedCase, PairedFigures } from "../../core/contracts/comparison.ts";
import { alwaysFails, isReliable, recordOf } from "../../core/verdict/case-record.ts";
import { loadCaseTable } from "../../core/verdict/case-table.ts";
import { placeCase } from "../../core/verdict/place-case.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { runOutcomes } from "../runs/index.ts";
import type { Sides } from "./sides.ts";

/** A compared case before its texts have been fetched. */
export type PairedCase = Omit<ComparedCase, "input" | "base" | "candidate"> & {
  base: CaseRecord | null;
  candidate: CaseRecord | null;
};

/** The candidate's cases in its order, then those that only the base has. Only the base is held in memory. */
export async function* pairCases(env: Env, scope: Scope, sides: Sides, caseIds?: string[]): AsyncGenerator<PairedCase> {
  const { run, plan, scoring } = sides.candidate;
  const evaluatorIds = scoring.evaluators.map(({ id }) => id);
  const table = await loadCaseTable(sides.base.records(caseIds), sides.base.scoring);
  for await (const outcome of runOutcomes(env, scope, run, { caseIds })) {
    const { case_id, critical, tags } = outcome;
    const base = table.take(case_id);
    const candidate = recordOf(outcome, evaluatorIds);
    const { group, not_comparable } = placeCase(base, candidate);
    const wasReliable = base !== null && isReliable(base, sides.base.reliableAttempts);
    const confirmed = group === "broke" && wasReliable && alwaysFails(candidate, plan.gate.confirm_attempts);
    yield { case_id, group, not_comparable, confirmed, critical, tags, base, candidate };
  }
  for (const base of table.remaining()) {
    yield {
      case_id: base.id,
      ...placeCase(base, null),
      confirmed: false,
      critical: false,
      tags: [],
      base,
      candidate: null,
    };
  }
}

export async function pairedFigures(
  env: Env,
  scope: Scope,
  sides: Sides,
): Promise<PairedFigures & { confirmed: number }> {
  // The distributions take a while to load, which a Worker's start need not wait for.
  const { Pairing } = await import("../../core/verdict/pairing.ts");
  const pairing = new Pairing(sides.base.scoring.evaluators, sides.candidate.plan.evaluators);
  let confirmed = 0;
  for await (const paired of pairCases(env, scope, sides)) {
    pairing.add(paired.base, paired.candidate, paired.tags);
    if (paired.confirmed) confirmed += 1;
  }
  return { ...pairing.finish(), confirmed };
}

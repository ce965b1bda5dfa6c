import type { CaseRecord } from "../../core/contracts/baseline.ts";
import type { ComparedCase, PairedFigures } from "../../core/contracts/comparison.ts";
import type { CaseOutcome } from "../../core/contracts/verdict.ts";
import { type CasePair, CasePairer, pairEvaluators } from "../../core/verdict/checks/case-pair.ts";
import { loadCaseTable } from "../../core/verdict/checks/case-table.ts";
import { runScoringOf } from "../../core/verdict/checks/run-scoring.ts";
import { type Placement, placeCase, REMOVED } from "../../core/verdict/comparison/place-case.ts";
import { EvidenceNeeded } from "../../core/verdict/rule/evidence-needed.ts";
import { suspectsOf } from "../../core/verdict/rule/suspects.ts";
import { totalOf } from "../../core/verdict/rule/watch-list.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { isWhole, runOutcomePages } from "../runs/index.ts";
import type { Sides } from "./sides.ts";

/** A compared case before its texts have been fetched. */
export type PairedCase = Omit<ComparedCase, "input" | "base" | "candidate"> & {
  /** The start of the input, unless only the base has the case. */
  inputStart?: string;
  base: CaseRecord | null;
  candidate: CaseRecord | null;
  placement: Placement;
  pair: CasePair | null;
};

/** A case's id on each side that has it. They differ where we generated them, and a column has changed. */
export type CaseIds = [base: string | undefined, candidate: string | undefined];

/**
 * The candidate's cases in its order, then those that only the base has. Only the base is held in memory, and each
 * part must be read before the next is asked for.
 */
export async function* pairCases(
  env: Env,
  scope: Scope,
  sides: Sides,
  only?: CaseIds[],
): AsyncGenerator<Iterable<PairedCase>> {
  const { run, plan } = sides.candidate;
  const identify = sides.base.cases !== sides.candidate.cases;
  const idsOf = (side: 0 | 1): string[] | undefined => only?.flatMap((ids) => ids[side] ?? []);
  const table = await loadCaseTable(sides.base.records(idsOf(0), identify));
  const pairer = new CasePairer(sides.base.scoring, await runScoringOf(plan));
  const rules = { passesNeeded: sides.base.reliableAttempts, unchangedOnly: sides.isVerdicts };
  const isConfirmed = confirmationTest(sides);
  const pairOf = (outcome: CaseOutcome): PairedCase => {
    const { case_id, critical, tags } = outcome;
    const pair = pairer.pair(table.find(outcome), outcome);
    const placement = placeCase(pair, rules);
    const { group, not_comparable } = placement;
    const confirmed = group === "broke" && isConfirmed(pair);
    return {
      case_id,
      group,
      not_comparable,
      confirmed,
      critical,
      tags,
      inputStart: outcome.input,
      base: pair.base,
      candidate: pair.candidate,
      placement,
      pair,
    };
  };
  for await (const page of runOutcomePages(env, scope, run, { caseIds: idsOf(1), identify }))
    yield mapped(page, pairOf);
  // A run of some of the cases calls none of the others removed.
  if (isWhole(plan)) yield mapped(table.remaining(), removedCase);
}

/** Lazily, so that a pair is garbage before the next is made. */
function* mapped<Item>(items: Iterable<Item>, pair: (item: Item) => PairedCase): Generator<PairedCase> {
  for (const item of items) yield pair(item);
}

function removedCase(base: CaseRecord): PairedCase {
  const { group, not_comparable } = REMOVED;
  const absent = { confirmed: false, critical: false, tags: [], candidate: null, pair: null };
  return { case_id: base.id, group, not_comparable, ...absent, base, placement: REMOVED };
}

/** By the verdict's own rule, and against the run's own baseline with the verdict's own counts. */
function confirmationTest({ base, candidate: { run, plan }, isVerdicts }: Sides): (pair: CasePair) => boolean {
  const own = isVerdicts ? run.verdict?.checks : undefined;
  const checks = own ? totalOf(own) : (plan.total / plan.repeats) * (plan.evaluators.length + 1);
  const needed = new EvidenceNeeded(checks, base.reliableAttempts, plan.gate);
  return (pair) =>
    suspectsOf(pair, base.reliableAttempts).some(
      (suspect) => suspect.before === "watched" && needed.isEnough(suspect, own?.confirmed ?? 1),
    );
}

export async function pairedFigures(
  env: Env,
  scope: Scope,
  sides: Sides,
): Promise<PairedFigures & { confirmed: number }> {
  // The distributions take a while to load, which a Worker's start need not wait for.
  const { Pairing } = await import("../../core/verdict/comparison/pairing.ts");
  const pairing = new Pairing(pairEvaluators(sides.base.scoring, await runScoringOf(sides.candidate.plan)));
  let confirmed = 0;
  for await (const part of pairCases(env, scope, sides)) {
    for (const paired of part) {
      pairing.add(paired.placement, paired.pair, paired.tags);
      if (paired.confirmed) confirmed += 1;
    }
  }
  return { ...pairing.finish(), confirmed };
}

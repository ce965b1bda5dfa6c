import type { Comparison, ComparisonRef, PairedFigures } from "../../core/contracts/comparison.ts";
import { isReviewed } from "../../core/contracts/run.ts";
import { correctionsBetween, runScoringOf } from "../../core/verdict/checks/run-scoring.ts";
import { differencesBetween } from "../../core/verdict/comparison/differences.ts";
import { scoringChanges } from "../../core/verdict/comparison/scoring-changes.ts";
import { reviewedSince } from "../../core/verdict/reviewed-since.ts";
import { incomparableWarnings, someNames } from "../../core/verdict/wording.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { pairedFigures } from "./pair-cases.ts";
import { findComparison, rememberPair } from "./queries.ts";
import { openSides, type Sides } from "./sides.ts";

export interface OpenComparison extends Sides {
  ref: ComparisonRef;
}

export async function compareRuns(env: Env, scope: Scope, baseId: string, candidateId: string): Promise<Comparison> {
  const sides = await openSides(env, scope, baseId, candidateId);
  const baseRunId = sides.base.run?.id === baseId ? baseId : null;
  const ref = await rememberPair(database(env), scope, { baseId, baseRunId, candidateId });
  return measureComparison(env, scope, { ref, ...sides });
}

export async function openComparison(env: Env, scope: Scope, id: string): Promise<OpenComparison> {
  const ref = await findComparison(database(env), scope, id);
  return { ref, ...(await openSides(env, scope, ref.base_id, ref.candidate_id)) };
}

export async function measureComparison(env: Env, scope: Scope, opened: OpenComparison): Promise<Comparison> {
  const { ref, base, candidate } = opened;
  const paired = await pairedFigures(env, scope, opened);
  const verdict = opened.isVerdicts && candidate.run.verdict;
  return {
    ...ref,
    ...paired,
    base: base.about,
    candidate: candidate.about,
    verdict: verdict ? { outcome: verdict.outcome, reasons: verdict.reasons } : null,
    reviewed: [base.run, candidate.run].some((run) => run?.evaluators.some(isReviewed)),
    differences: differencesBetween(base.settings, candidate.settings),
    warnings: await warningsOf(opened, paired),
  };
}

async function warningsOf({ base, candidate }: Sides, paired: PairedFigures): Promise<string[]> {
  const warnings = [base.run, candidate.run].flatMap((run) =>
    run && run.status !== "completed" ? `Run ${run.number} is ${run.status}: only its finished results count.` : [],
  );
  const changes = scoringChanges(base.scoring, await runScoringOf(candidate.plan));
  if (changes.length > 0) {
    warnings.push(
      `The two were scored differently (${someNames(changes)}), so a change may be the scoring's and not the system's. Score the base anew to rule that out.`,
    );
  }
  const corrections = await correctionsBetween(base.scoring, candidate.plan);
  if (corrections.length > 0)
    warnings.push(`Plumbline's own scoring was corrected between the two. ${corrections.join(" ")}`);
  const reviewed = reviewedSince(base.run, candidate.run);
  return [...(reviewed ? [reviewed] : []), ...warnings, ...incomparableWarnings(paired)];
}

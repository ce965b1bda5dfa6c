import type { FrozenEvaluator } from "../../contracts/evaluator.ts";
import type { Scoring } from "../../contracts/verdict.ts";
import { correctionSince, lenientFingerprintOf, needsJudge } from "../../scoring/index.ts";
import { pairEvaluators, type RunScoring } from "./case-pair.ts";

/** The part of a run's plan that decides its scores. */
export interface ScoredBy {
  evaluators: FrozenEvaluator[];
  judge: { fingerprint: string } | null;
  /** Left out, it is 0. */
  scoringRevision?: number;
}

export function isJudged(evaluator: FrozenEvaluator): boolean {
  return needsJudge(evaluator) || evaluator.uses_pass2;
}

/** As the base of a comparison. */
export function scoringOf({ evaluators, judge, scoringRevision: revision }: ScoredBy): Scoring {
  return {
    evaluators: evaluators.map(({ id, fingerprint }) => ({ id, fingerprint, revision })),
    judge: judge?.fingerprint ?? null,
  };
}

/** As the candidate. */
export async function runScoringOf({ evaluators, judge }: ScoredBy): Promise<RunScoring> {
  const described = evaluators.map(async (evaluator) => {
    const { id, name, fingerprint, threshold, gate } = evaluator;
    const lenientFingerprint = await lenientFingerprintOf(evaluator);
    return { id, name, fingerprint, threshold, gate, judged: isJudged(evaluator), lenientFingerprint };
  });
  return { evaluators: await Promise.all(described), judge: judge?.fingerprint ?? null };
}

/** What we corrected, between the two, in the metrics that they share. */
export async function correctionsBetween(base: Scoring, candidate: ScoredBy): Promise<string[]> {
  const pairs = pairEvaluators(base, await runScoringOf(candidate));
  return candidate.evaluators.flatMap((evaluator, index) => {
    const { base: place = -1, unchanged } = pairs[index] ?? {};
    const revision = base.evaluators[place]?.revision ?? 0;
    return (unchanged && revision < (candidate.scoringRevision ?? 0) && correctionSince(evaluator, revision)) || [];
  });
}

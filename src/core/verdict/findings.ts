import type { Change } from "../contracts/figures.ts";
import type { ReasonCode } from "../contracts/verdict.ts";
import { ROUNDING } from "../statistics/moments.ts";
import { counted, formatCount } from "../text.ts";
import { MAX_CONFIRMATIONS } from "./confirmation.ts";
import type { Evidence } from "./evidence.ts";
import { adjustedPValue, decimal, percent, pointsChange, someNames, valueChange } from "./wording.ts";

export interface Finding {
  code: ReasonCode;
  reason: string;
}

export function unusableBaseline({ baseline, comparison, scoringChanges }: Evidence): Finding[] {
  if (!baseline || comparison) return [];
  if (scoringChanges.length === 0) {
    return [
      { code: "baseline_missing", reason: "This run's baseline has been deleted. Approve a run as the new one." },
    ];
  }
  const reason = `The baseline was scored differently: ${someNames(scoringChanges)}. Score the baseline's run anew with this suite (plumbline rescore) and approve the result, or approve this run.`;
  return [{ code: "scoring_changed", reason }];
}

export function failedCases({ criticalFailed, comparison, gate }: Evidence): Finding[] {
  const findings: Finding[] = [];
  if (criticalFailed.count > 0) {
    const reason = `${counted(criticalFailed.count, "critical case")} failed: ${criticalFailed.names}.`;
    findings.push({ code: "critical_failed", reason });
  }
  const confirmed = comparison?.confirmation.confirmed;
  if (confirmed && confirmed.count > 0) {
    const reason = `${counted(confirmed.count, "case")} passed reliably in the baseline and now failed ${counted(gate.confirm_attempts, "time")} in a row: ${confirmed.names}.`;
    findings.push({ code: "confirmed", reason });
  }
  return findings;
}

export function lowPassRate({ gate, baseline, failed, figures, bestPassRate }: Evidence): Finding[] {
  const minimum = gate.min_pass_rate ?? (baseline ? 0 : 1);
  if (bestPassRate === null || bestPassRate >= minimum - ROUNDING) return [];
  const { passed, total } = figures.cases;
  const share = passed / (passed + failed.count);
  const atBest = bestPassRate > share + ROUNDING ? ` (${percent(bestPassRate)} had every error passed)` : "";
  const rule =
    gate.min_pass_rate === undefined
      ? "With no baseline and no minimum pass rate (gate.min_pass_rate), every case must pass."
      : `${percent(share)} of the scored cases passed${atBest}, under the minimum of ${percent(minimum)}.`;
  const reason = `${formatCount(failed.count)} of ${counted(total, "case")} failed: ${failed.names}. ${rule}`;
  return [{ code: "below_min_pass_rate", reason }];
}

export function poorCoverage({ gate, figures }: Evidence): Finding[] {
  const { results, scored, endpoint_errors, judge_errors } = figures.coverage;
  const errors = endpoint_errors + judge_errors;
  if (errors > (gate.max_error_rate + ROUNDING) * results) {
    const allowed = gate.max_error_rate === 0 ? "none" : percent(gate.max_error_rate);
    const reason = `${formatCount(errors)} of ${counted(results, "result")} errored (${formatCount(endpoint_errors)} at the endpoint, ${formatCount(judge_errors)} in scoring), and gate.max_error_rate allows ${allowed}. Fix the cause, then retry the errors.`;
    return [{ code: "too_many_errors", reason }];
  }
  if (scored > 0) return [];
  const reason = "Nothing was scored. Each result's scores say what the evaluators were missing.";
  return [{ code: "nothing_scored", reason }];
}

/** The pass rate and the gated evaluators that moved significantly, each with the words for it. */
export function significantMoves({ comparison }: Evidence): { drop: number; words: string }[] {
  if (!comparison) return [];
  const { pass_rate, evaluators } = comparison.paired;
  const move = (name: string, change: Change, level: typeof percent, size: typeof pointsChange) => ({
    drop: -change.delta,
    words: `${name} ${change.delta < 0 ? "fell" : "rose"} from ${level(change.base)} to ${level(change.candidate)}: ${size(change)}, ${adjustedPValue(change)} over ${counted(change.pairs, "pair")}`,
  });
  return [
    ...(pass_rate?.significant ? [move("The pass rate", pass_rate, percent, pointsChange)] : []),
    ...evaluators.flatMap(({ name, gated, change }) =>
      gated && change?.significant ? move(`Evaluator "${name}"`, change, decimal, valueChange) : [],
    ),
  ];
}

export function significantDrops(evidence: Evidence): Finding[] {
  return significantMoves(evidence)
    .filter(({ drop }) => drop > evidence.gate.margin + ROUNDING)
    .map(({ words }) => ({ code: "significantly_worse", reason: `${words}.` }));
}

export function openQuestions({ comparison }: Evidence): Finding[] {
  if (!comparison) return [];
  if (comparison.paired.pairs === 0) {
    const reason =
      "No case was scored with the same id and content in this run and the baseline, so nothing could be compared. Approve a run of these cases.";
    return [{ code: "nothing_comparable", reason }];
  }
  const { unconfirmed, capped } = comparison.confirmation;
  if (unconfirmed.count === 0) return [];
  let why = "The extra attempts that would tell errored or were not made, in this run or for the baseline";
  if (!comparison.extraAttempts) why = "Extra attempts, which would tell, are off";
  else if (capped) why = `At most ${MAX_CONFIRMATIONS} cases are asked again in one run`;
  const reason = `${counted(unconfirmed.count, "case")} broke and may or may not be flaky: ${unconfirmed.names}. ${why}.`;
  return [{ code: "unconfirmed", reason }];
}

import type { ReasonCode } from "../../contracts/verdict.ts";
import { ROUNDING } from "../../statistics/moments.ts";
import { counted, formatCount } from "../../text.ts";
import { decimal, dollars, milliseconds, percent, pValue, someNames } from "../wording.ts";
import type { Evidence } from "./evidence.ts";
import type { Rise } from "./rises.ts";
import type { Drop } from "./spread-out-drop.ts";

export interface Finding {
  code: ReasonCode;
  reason: string;
}

/** A smaller rise is not worth a sentence, unless the gate limits it. */
const NOTABLE_RISE = 0.2;

export function missingBaseline({ baseline, comparison }: Evidence): Finding[] {
  if (!baseline || comparison) return [];
  return [{ code: "baseline_missing", reason: "This run's baseline has been deleted. Approve a run as the new one." }];
}

export function changedScoring({ comparison }: Evidence): Finding[] {
  if (!comparison?.scoringChanges.length) return [];
  const reason = `The baseline was scored differently, so only the unchanged evaluators were compared: ${someNames(comparison.scoringChanges)}. Score the baseline anew (plumbline rescore --approve), or approve this run.`;
  return [{ code: "scoring_changed", reason }];
}

export function failedCriticalCases({ criticalFailed: { count, names } }: Evidence): Finding[] {
  return count > 0 ? [{ code: "critical_failed", reason: `${counted(count, "critical case")} failed: ${names}.` }] : [];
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

export function poorCoverage({ gate, figures }: Pick<Evidence, "gate" | "figures">): Finding[] {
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

export function idleWords({ name }: Evidence["idle"][number]): string {
  return `Evaluator "${name}" skipped every case, so what it checks went unchecked. Its scores say what was missing.`;
}

export function idleEvaluators({ idle, figures }: Evidence): Finding[] {
  const required = figures.coverage.scored > 0 ? idle.filter((evaluator) => evaluator.required) : [];
  return required.map((evaluator) => ({ code: "evaluator_scored_nothing", reason: idleWords(evaluator) }));
}

/** Those over the gate's margin, or those within it. */
export function dropWords({ comparison, gate }: Evidence, side: "over" | "within"): string[] {
  const isOver = ({ base, candidate }: Drop): boolean => base - candidate > gate.margin + ROUNDING;
  const all = comparison?.drops ?? [];
  // Where one evaluator's fall is the whole of the pass rate's, one sentence says both.
  const isSaid = (drop: Drop): boolean => !drop.evaluator && all.some((other) => other.evaluator && other.p === drop.p);
  const drops = all.filter((drop) => isOver(drop) === (side === "over") && !isSaid(drop));
  return drops.map(({ evaluator, of, base, candidate, pairs, p }) => {
    const [figure, level] = of === "passes" ? ["pass rate", percent] : ["mean", decimal];
    const name = evaluator ? `The ${figure} of evaluator "${evaluator.name}"` : "The pass rate";
    return `${name} fell from ${level(base)} to ${level(candidate)} over ${counted(pairs, "case")}, which chance does not explain (${pValue(p)}).`;
  });
}

export function significantDrops(evidence: Evidence): Finding[] {
  return dropWords(evidence, "over").map((reason) => ({ code: "significantly_worse", reason }));
}

interface LimitedRise {
  code: ReasonCode;
  name: string;
  setting: "max_slowdown" | "max_cost_increase";
  rise: Rise | null;
  level(value: number): string;
}

function risesOf({ comparison }: Evidence): LimitedRise[] {
  if (!comparison) return [];
  const { latency, cost } = comparison.rises;
  const amount = (sum: number): string => dollars({ sum, known: 1, unknown: 0 });
  return [
    { code: "slower", name: "latency", setting: "max_slowdown", rise: latency, level: milliseconds },
    { code: "costlier", name: "cost", setting: "max_cost_increase", rise: cost, level: amount },
  ];
}

function riseWords({ name, level }: LimitedRise, { base, candidate, share }: Rise): string {
  const size = share < 1 ? `by ${percent(share)}` : `to ${Number((share + 1).toPrecision(3))} times the baseline's`;
  return `A typical answer's ${name} rose${Number.isFinite(share) ? ` ${size},` : ""} from ${level(base)} to ${level(candidate)}.`;
}

export function excessiveRises(evidence: Evidence): Finding[] {
  return risesOf(evidence).flatMap((limited) => {
    const { code, setting, rise } = limited;
    const limit = evidence.gate[setting];
    if (!rise || limit === undefined || rise.share <= limit + ROUNDING) return [];
    return { code, reason: `${riseWords(limited, rise)} gate.${setting} allows a rise of ${percent(limit)}.` };
  });
}

export function toleratedRises(evidence: Evidence): string[] {
  return risesOf(evidence).flatMap((limited) => {
    const { setting, rise } = limited;
    const limit = evidence.gate[setting];
    if (!rise || rise.share < NOTABLE_RISE || rise.share > (limit ?? Number.POSITIVE_INFINITY) + ROUNDING) return [];
    return riseWords(limited, rise) + (limit === undefined ? ` Set gate.${setting} to fail such a run.` : "");
  });
}

/** What the gate asks for, and nothing in the run can show. */
export function unchecked(evidence: Evidence): Finding[] {
  const { comparison, criticalUnchecked, gate } = evidence;
  if (comparison?.paired.pairs === 0) {
    const reason =
      "No check was scored both in this run and in the baseline, so nothing could be compared. Approve a run of these cases.";
    return [{ code: "nothing_comparable", reason }];
  }
  const reasons = risesOf(evidence).flatMap(({ name, setting, rise }) =>
    gate[setting] === undefined || rise
      ? []
      : `gate.${setting} could not be checked: this run or its baseline does not have the ${name} of its answers.`,
  );
  const { count, names } = criticalUnchecked;
  if (count > 0) reasons.push(`${counted(count, "critical case")} errored or went unscored: ${names}.`);
  return reasons.map((reason) => ({ code: "not_checked", reason }));
}

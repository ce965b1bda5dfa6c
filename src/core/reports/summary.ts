import type { ComparedAnswer, ComparedCase, ComparedSide, Comparison, Difference } from "../contracts/comparison.ts";
import type { Change, Estimate, Figures } from "../contracts/figures.ts";
import type { Run } from "../contracts/run.ts";
import type { CaseGroup, Cause, VerdictOutcome } from "../contracts/verdict.ts";
import { hasGeneratedId } from "../datasets/generated-id.ts";
import { ALPHA } from "../statistics/holm.ts";
import { counted, formatCount, shortened } from "../text.ts";
import { adjustedPValue, dollars, milliseconds, percent, pointsChange, pValue, someNames } from "../verdict/wording.ts";

export const OUTCOME_WORDS: Record<VerdictOutcome, string> = {
  pass: "Passed",
  fail: "Failed",
  inconclusive: "Inconclusive",
  invalid: "No verdict",
};

const DIRECTION_WORDS: Record<Comparison["direction"], string> = {
  worse: "Worse",
  better: "Better",
  no_clear_change: "No clear change",
};

export const GROUP_WORDS: Record<CaseGroup, string> = {
  broke: "Broke",
  fixed: "Fixed",
  still_failing: "Still failing",
  still_passing: "Still passing",
  flaky: "Flaky",
  not_comparable: "Not comparable",
};

export function coverageLine({ counts, errors, progress }: Run): string {
  const parts = [`${formatCount(counts.passed + counts.failed)} of ${formatCount(counts.total)} scored`];
  if (errors.endpoint > 0) parts.push(counted(errors.endpoint, "endpoint error"));
  if (errors.scoring > 0) parts.push(counted(errors.scoring, "scoring error"));
  if (counts.unscored > 0) parts.push(`${formatCount(counts.unscored)} with nothing to score`);
  if (progress.extra_attempts > 0) parts.push(counted(progress.extra_attempts, "extra attempt"));
  return parts.join(" · ");
}

export function causeLine({ text, case_ids }: Cause): string {
  const named = case_ids.filter((id) => !hasGeneratedId(id));
  return named.length > 0 ? `${text} Cases: ${someNames(named)}.` : text;
}

/** While extra attempts are being made. */
export function askingWords({ asking, extra_attempts }: Run["progress"]): string | undefined {
  const purpose = asking?.purpose === "approval" ? "Learning which checks to watch" : "Telling flaky from broken";
  return asking && `${purpose}: ${formatCount(extra_attempts)} of ${counted(asking.total, "extra attempt")}`;
}

type ShownFigure = [name: string, value: string, interval?: string];

/** Latency, tokens and cost, leaving out what the endpoint did not report. */
export function resourceFigures({ latency_ms, tokens, cost_usd, judge_cost_usd }: Figures): ShownFigure[] {
  const latency = (name: string, { value, low, high }: Estimate): ShownFigure => [
    `Latency ${name}`,
    milliseconds(value),
    `${milliseconds(low)} to ${milliseconds(high)}`,
  ];
  const figures = latency_ms ? [latency("p50", latency_ms.p50), latency("p95", latency_ms.p95)] : [];
  if (tokens.sum !== null)
    figures.push(["Tokens", `${tokens.unknown > 0 ? "at least " : ""}${formatCount(tokens.sum)}`]);
  if (cost_usd.sum !== null) figures.push(["Endpoint cost", dollars(cost_usd)]);
  if (judge_cost_usd.sum || judge_cost_usd.unknown > 0) figures.push(["Judge cost", dollars(judge_cost_usd)]);
  return figures;
}

/** `describe` is `pointsChange` or `valueChange`. */
export function changeWords(change: Change | null, describe: (change: Change) => string): string {
  if (!change) return "not comparable";
  const direction = change.delta < 0 ? "worse" : "better";
  return `${describe(change)}, ${change.significant ? `${direction} (${adjustedPValue(change)})` : "no clear change"}`;
}

/** A confirmed case, or the candidate's failed verdict against this base, outweighs figures that are not clearly worse. */
export function comparisonHeadline({ direction, confirmed, verdict }: Comparison): {
  direction: Comparison["direction"];
  words: string;
} {
  if (direction === "worse") return { direction, words: DIRECTION_WORDS.worse };
  if (confirmed > 0) return { direction: "worse", words: `${counted(confirmed, "case")} broke, confirmed` };
  if (verdict?.outcome === "fail") return { direction: "worse", words: "Failed its verdict" };
  return { direction, words: DIRECTION_WORDS[direction] };
}

export function comparisonLine({ pass_rate }: Comparison): string {
  if (!pass_rate) return "No case was scored on both sides.";
  const { base, candidate, p_value, pairs } = pass_rate;
  const adjusted = p_value < ALPHA && adjustedPValue(pass_rate) !== pValue(p_value);
  const p = `${pValue(p_value)}${adjusted ? ` (${adjustedPValue(pass_rate)})` : ""}`;
  return `Pass rate ${percent(base)} → ${percent(candidate)}, ${pointsChange(pass_rate)}, ${p}, ${counted(pairs, "pair")}`;
}

export function sideName({ number, suite, approved }: ComparedSide): string {
  return `${suite} ${number === null ? "(baseline)" : `#${number}`}${approved && number !== null ? " (approved)" : ""}`;
}

export function differenceLine({ kind, name, base, candidate }: Difference): string {
  const shown = (value: string | null): string => (value === null ? "(none)" : shortened(value, 200));
  return `${kind} ${name}: ${shown(base)} → ${shown(candidate)}`;
}

export function moveWords({ base, candidate, not_comparable, confirmed, critical }: ComparedCase): string {
  const isReviewed = [base, candidate].some((answer) => Object.keys(answer?.reviews ?? {}).length > 0);
  const notes = [not_comparable, confirmed && "confirmed", critical && "critical", isReviewed && "reviewed"].filter(
    Boolean,
  );
  return [`${base?.status ?? "absent"} → ${candidate?.status ?? "absent"}`, ...notes].join(", ");
}

export function reviewWords(evaluator: string, { status, machine }: ComparedAnswer["reviews"][string]): string {
  return `${evaluator} ${status} in review, and ${machine} by the evaluator`;
}

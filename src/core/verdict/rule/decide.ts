import type { Verdict, VerdictOutcome } from "../../contracts/verdict.ts";
import { counted, formatCount } from "../../text.ts";
import { adjustedPValue, decimal, incomparableWarnings, percent, pointsChange, valueChange } from "../wording.ts";
import { casesOf, confirmedChecks, outage, unconfirmedChecks } from "./broken-checks.ts";
import type { BaselineEvidence, Evidence } from "./evidence.ts";
import {
  changedScoring,
  dropWords,
  excessiveRises,
  type Finding,
  failedCriticalCases,
  idleEvaluators,
  idleWords,
  lowPassRate,
  missingBaseline,
  poorCoverage,
  significantDrops,
  toleratedRises,
  unchecked,
} from "./findings.ts";
import { watchSummary } from "./watch-list.ts";

/** The first rule that finds something sets the outcome. */
const RULES: [VerdictOutcome, (evidence: Evidence) => Finding[]][] = [
  ["invalid", missingBaseline],
  ["fail", failedCriticalCases],
  ["fail", confirmedChecks],
  ["fail", lowPassRate],
  ["invalid", poorCoverage],
  ["invalid", outage],
  ["fail", significantDrops],
  ["fail", excessiveRises],
  ["invalid", changedScoring],
  ["invalid", idleEvaluators],
  ["inconclusive", unconfirmedChecks],
  ["inconclusive", unchecked],
];

const CHECKS_LISTED = 100;

export function decide(evidence: Evidence): Verdict {
  const { comparison, gate } = evidence;
  const found = RULES.flatMap(([outcome, rule]) => rule(evidence).map((finding) => ({ outcome, ...finding })));
  const outcome = found[0]?.outcome ?? "pass";
  const findings = outcome === "pass" ? grounds(evidence) : found.filter((finding) => finding.outcome === outcome);
  const overruled = found.filter((finding) => finding.outcome !== outcome);
  const exitCodes = { pass: 0, fail: 1, invalid: 3, inconclusive: gate.fail_on_inconclusive ? 1 : 0 } as const;
  const suspects = comparison?.suspects ?? [];
  const confirmed = suspects.filter((check) => check.confirmed);
  const confirmedIds = new Set(confirmed.map(({ case_id }) => case_id));
  return {
    outcome,
    reasons: findings.map(({ reason }) => reason),
    codes: findings.map(({ code }) => code),
    warnings: [...overruled.map(({ reason }) => reason), ...caveats(evidence)],
    exit_code: exitCodes[outcome],
    confirmed: casesOf(confirmed).ids,
    unconfirmed: casesOf(suspects.filter(({ case_id }) => !confirmedIds.has(case_id))).ids,
    critical_failed: evidence.criticalFailed.ids,
    baseline: evidence.baseline,
    groups: comparison?.paired.groups ?? null,
    hidden_drop: hiddenDrop(evidence),
    ...(comparison && { checks: checksOf(comparison) }),
  };
}

function checksOf({ watchList, suspects, together }: BaselineEvidence): Verdict["checks"] {
  const broken = suspects.toSorted((a, b) => Number(b.confirmed) - Number(a.confirmed)).slice(0, CHECKS_LISTED);
  return {
    ...watchList.counts,
    summary: watchSummary(watchList.counts, watchList.flaky.names),
    confirmed: together,
    broken,
  };
}

function hiddenDrop({ figures }: Evidence): number | null {
  return figures.change && Math.max(0, -figures.change.low);
}

/** Why a run passes, and how much that is worth. */
function grounds(evidence: Evidence): Finding[] {
  const [first, ...rest] = changeFindings(evidence);
  const scope = evidence.isWhole ? "" : " This run took only some of the dataset's cases.";
  return first ? [{ ...first, reason: first.reason + scope }, ...rest] : [];
}

function changeFindings(evidence: Evidence): Finding[] {
  const { figures, gate } = evidence;
  const { change, cases } = figures;
  if (!change) {
    const reason = `${formatCount(cases.passed)} of ${counted(cases.total, "case")} passed, which meets the gate. There is no baseline to compare with.`;
    return [{ code: "gate_met", reason }];
  }
  const findings = [
    ...dropWords(evidence, "within").map(
      (words): Finding => ({
        code: "within_margin",
        reason: `${words} That is within the gate's margin of ${gate.margin}.`,
      }),
    ),
    ...gainWords(evidence).map((reason): Finding => ({ code: "significantly_better", reason })),
  ];
  if (change.significant) return findings;
  const hidden = ((hiddenDrop(evidence) ?? 0) * 100).toFixed(1);
  const reason = `No watched check broke, and the pass rate shows no clear change from the baseline: ${percent(change.base)} to ${percent(change.candidate)}, ${pointsChange(change)}. ${counted(change.pairs, "pair")} could have hidden a drop of up to ${hidden} points.`;
  return [...findings, { code: "no_clear_change", reason }];
}

function gainWords({ comparison }: Evidence): string[] {
  const { pass_rate = null, evaluators = [] } = comparison?.paired ?? {};
  const figures = [
    ["The pass rate", pass_rate, percent, pointsChange] as const,
    ...evaluators.map(
      ({ name, gated, change }) => [`Evaluator "${name}"`, gated ? change : null, decimal, valueChange] as const,
    ),
  ];
  return figures.flatMap(([name, change, level, size]) =>
    change?.significant && change.delta > 0
      ? `${name} rose from ${level(change.base)} to ${level(change.candidate)}: ${size(change)}, ${adjustedPValue(change)} over ${counted(change.pairs, "pair")}.`
      : [],
  );
}

/** What was not looked at, or does not decide the outcome. */
function caveats(evidence: Evidence): string[] {
  const { comparison, idle, unscored, figures } = evidence;
  const warnings = [...toleratedRises(evidence), ...idle.filter(({ required }) => !required).map(idleWords)];
  if (unscored.count > 0 && figures.coverage.scored > 0) {
    warnings.push(`Every evaluator skipped ${counted(unscored.count, "case")}: ${unscored.names}.`);
  }
  if (!comparison) return warnings;
  const { paired, removed, watchList, corrections } = comparison;
  warnings.push(...incomparableWarnings(paired));
  if (removed.count > 0) warnings.push(`Cases that the dataset no longer has are not checked: ${removed.names}.`);
  if (watchList.dropped.count > 0) {
    warnings.push(`Watched checks whose evaluator no longer scores their case: ${watchList.dropped.names}.`);
  }
  if (corrections.length > 0) {
    warnings.push(
      `Plumbline's own scoring has been corrected since the baseline was scored, so a change may be ours and not your system's. ${corrections.join(" ")} Approve a new run to settle that.`,
    );
  }
  return warnings;
}

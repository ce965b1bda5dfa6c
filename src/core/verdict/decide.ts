import type { Verdict, VerdictOutcome } from "../contracts/verdict.ts";
import { counted, formatCount } from "../text.ts";
import type { Evidence } from "./evidence.ts";
import {
  type Finding,
  failedCases,
  lowPassRate,
  openQuestions,
  poorCoverage,
  significantDrops,
  significantMoves,
  unusableBaseline,
} from "./findings.ts";
import { incomparableWarnings, percent, pointsChange } from "./wording.ts";

/** The first rule that finds something sets the outcome. */
const RULES: [VerdictOutcome, (evidence: Evidence) => Finding[]][] = [
  ["invalid", unusableBaseline],
  ["fail", failedCases],
  ["fail", lowPassRate],
  ["invalid", poorCoverage],
  ["fail", significantDrops],
  ["inconclusive", openQuestions],
];

export function decide(evidence: Evidence): Verdict {
  const { comparison, gate } = evidence;
  const found = RULES.flatMap(([outcome, rule]) => rule(evidence).map((finding) => ({ outcome, ...finding })));
  const outcome = found[0]?.outcome ?? "pass";
  const findings = outcome === "pass" ? grounds(evidence) : found.filter((finding) => finding.outcome === outcome);
  const overruled = found.filter((finding) => finding.outcome !== outcome);
  const exitCodes = { pass: 0, fail: 1, invalid: 3, inconclusive: gate.fail_on_inconclusive ? 1 : 0 } as const;
  return {
    outcome,
    reasons: findings.map(({ reason }) => reason),
    codes: findings.map(({ code }) => code),
    warnings: [...overruled.map(({ reason }) => reason), ...caveats(evidence)],
    exit_code: exitCodes[outcome],
    confirmed: comparison?.confirmation.confirmed.ids ?? [],
    unconfirmed: comparison?.confirmation.unconfirmed.ids ?? [],
    critical_failed: evidence.criticalFailed.ids,
    baseline: evidence.baseline,
    groups: comparison?.paired.groups ?? null,
    hidden_drop: hiddenDrop(evidence),
  };
}

function hiddenDrop({ figures }: Evidence): number | null {
  return figures.change && Math.max(0, -figures.change.low);
}

/** Why a run passes, and how much that is worth. */
function grounds(evidence: Evidence): Finding[] {
  const { figures, gate } = evidence;
  const { change, cases } = figures;
  if (!change) {
    const reason = `${formatCount(cases.passed)} of ${counted(cases.total, "case")} passed, which meets the gate. There is no baseline to compare with.`;
    return [{ code: "gate_met", reason }];
  }
  const findings = significantMoves(evidence).map(
    ({ drop, words }): Finding =>
      drop > 0
        ? { code: "within_margin", reason: `${words}. That is within the gate's margin of ${gate.margin}.` }
        : { code: "significantly_better", reason: `${words}.` },
  );
  if (change.significant) return findings;
  const hidden = ((hiddenDrop(evidence) ?? 0) * 100).toFixed(1);
  const reason = `The pass rate shows no clear change from the baseline: ${percent(change.base)} to ${percent(change.candidate)}, ${pointsChange(change)}. ${counted(change.pairs, "pair")} could have hidden a drop of up to ${hidden} points.`;
  return [...findings, { code: "no_clear_change", reason }];
}

function caveats({ criticalUnscored, comparison }: Evidence): string[] {
  const warnings: string[] = [];
  if (criticalUnscored.count > 0) {
    warnings.push(`${counted(criticalUnscored.count, "critical case")} went unscored: ${criticalUnscored.names}.`);
  }
  return comparison ? [...warnings, ...incomparableWarnings(comparison.paired)] : warnings;
}

import type { ComparedCase, Comparison } from "../../core/contracts/comparison.ts";
import {
  changeWords,
  comparisonHeadline,
  comparisonLine,
  differenceLine,
  sideName,
} from "../../core/reports/summary.ts";
import { formatCount } from "../../core/text.ts";
import { decimal, valueChange } from "../../core/verdict/wording.ts";
import { oneLine, paint, type Style, table } from "../terminal.ts";

const DIRECTION_STYLES: Record<Comparison["direction"], Style> = {
  worse: "red",
  better: "green",
  no_clear_change: "bold",
};

export function comparisonSummary(comparison: Comparison, broken: ComparedCase[]): string {
  const { base, candidate, groups, differences } = comparison;
  const { direction, words } = comparisonHeadline(comparison);
  const heading = paint("bold", `${oneLine(sideName(base))} → ${oneLine(sideName(candidate))}`);
  const counts = Object.entries(groups).map(([group, count]) => `${formatCount(count)} ${group.replace("_", " ")}`);
  const sections = [
    [heading, ...differences.map((difference) => `  ${oneLine(differenceLine(difference), 200)}`)].join("\n"),
    brokenCases(broken, groups.broke),
    evaluatorChanges(comparison),
    `  ${counts.join(" · ")}`,
    `${paint(DIRECTION_STYLES[direction], words.toUpperCase())}  ${comparisonLine(comparison)}`,
  ];
  return sections.filter(Boolean).join("\n\n");
}

function brokenCases(shown: ComparedCase[], total: number): string {
  const rows = shown.map(({ case_id, input }) => [oneLine(case_id, 40), oneLine(input ?? "", 70)]);
  const title = rows.length < total ? `First ${rows.length} that broke` : "Broke";
  return rows.length > 0 ? table([[title, "Input"], ...rows]) : "";
}

function evaluatorChanges({ evaluators }: Comparison): string {
  const rows = evaluators.map(({ id, change }) => [
    oneLine(id, 40),
    change ? `${decimal(change.base)} → ${decimal(change.candidate)}` : "",
    changeWords(change, valueChange),
  ]);
  return rows.length > 0 ? table([["Evaluator", "Mean", "Change [95% interval]"], ...rows]) : "";
}

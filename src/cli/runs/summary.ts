import type { Breakdown } from "../../core/contracts/breakdown.ts";
import type { Result } from "../../core/contracts/result.ts";
import type { Run } from "../../core/contracts/run.ts";
import type { VerdictOutcome } from "../../core/contracts/verdict.ts";
import { asText } from "../../core/json.ts";
import { breakdownTable, breakdownTitle } from "../../core/reports/breakdown-tables.ts";
import { ownChecksPassed } from "../../core/reports/own-checks.ts";
import { changeWords, OUTCOME_WORDS, resourceFigures } from "../../core/reports/summary.ts";
import { counted, formatCount } from "../../core/text.ts";
import { reportedVerdict } from "../../core/verdict/reported-verdict.ts";
import { meanWithCoverage, percent, pointsChange, withInterval } from "../../core/verdict/wording.ts";
import { oneLine, paint, printable, type Style, table } from "../terminal.ts";

const OUTCOME_STYLES: Record<VerdictOutcome, Style> = {
  pass: "green",
  fail: "red",
  inconclusive: "yellow",
  invalid: "yellow",
};

const LABELS_SHOWN = 6;
const BREAKDOWN_ROWS_SHOWN = 10;

/** The verdict comes last, where the eye lands when the output has scrolled. */
export function summaryOf(run: Run, examples: Result[], breakdowns: Breakdown[]): string {
  const heading = `${paint("bold", `${oneLine(run.suite.name)}, run ${run.number}`)} ${paint("dim", run.id)}`;
  const sections = [
    heading,
    ...examples.map(exampleOf),
    othersOf(run, examples),
    evaluatorsOf(run),
    ...breakdowns.map((each) => breakdownOf(run, each)),
    figuresOf(run),
  ];
  return [...sections, verdictOf(run)].filter(Boolean).join("\n\n");
}

function exampleOf({ case_id, status, input, expected_output, actual_output, error, scores }: Result): string {
  const faults = Object.entries(scores).filter(([, score]) => score.status === "failed" || score.status === "errored");
  const rows = [
    ["input", oneLine(asText(input))],
    ["expected", expected_output === null ? null : oneLine(expected_output)],
    ["answer", actual_output === null ? null : oneLine(actual_output) || "(empty)"],
    ["error", error && oneLine(error.message, 400)],
    ...faults.map(([id, score]) => [oneLine(id, 40), oneLine(score.reason, 300)]),
  ].filter((row): row is [string, string] => row[1] !== null);
  const width = Math.max(...rows.map(([label]) => label.length));
  const title = `  ${paint(status === "failed" ? "red" : "yellow", status)} ${oneLine(case_id)}`;
  return [title, ...rows.map(([label, text]) => `    ${paint("dim", label.padEnd(width))}  ${text}`)].join("\n");
}

function othersOf({ counts }: Run, examples: Result[]): string {
  const others = counts.failed + counts.errored - examples.length;
  return others > 0 ? paint("dim", `  … and ${formatCount(others)} more; --output report.html lists them.`) : "";
}

function evaluatorsOf({ evaluators, counts }: Run): string {
  if (evaluators.length === 0) return "";
  const rows = evaluators.map(({ id, mean, scored, passed, errored, skipped }) => [
    oneLine(id, 40),
    meanWithCoverage(mean, scored, counts.total),
    ...[passed, errored, skipped].map(formatCount),
  ]);
  return table([["Evaluator", "Mean", "Passed", "Errored", "Skipped"], ...rows]);
}

function breakdownOf(run: Run, breakdown: Breakdown): string {
  const rows = breakdownTable(breakdown, LABELS_SHOWN).map((cells) => cells.map((cell) => oneLine(cell, 30)));
  const more = rows.length - 1 - BREAKDOWN_ROWS_SHOWN;
  const rest = more > 0 ? `\n${paint("dim", `  … and ${formatCount(more)} more`)}` : "";
  return `  ${oneLine(breakdownTitle(run, breakdown))}\n${table(rows.slice(0, BREAKDOWN_ROWS_SHOWN + 1))}${rest}`;
}

function figuresOf({ counts, checks, figures, progress }: Run): string {
  const others = (["failed", "errored", "unscored"] as const).filter((status) => counts[status] > 0);
  const tally = others.map((status) => `, ${formatCount(counts[status])} ${status}`).join("");
  const rows = [
    ["Results", `${formatCount(counts.passed)} of ${formatCount(counts.total)} passed${tally}`],
    ["Own checks", checks && ownChecksPassed(checks)],
    ["Pass rate", figures?.pass_rate && `${withInterval(figures.pass_rate, percent)} (95% interval)`],
    ["From baseline", figures?.change && changeWords(figures.change, pointsChange)],
    ["Asked again", progress.extra_attempts && `${counted(progress.extra_attempts, "time")}, outside these figures`],
    ...(figures ? resourceFigures(figures) : []),
  ].filter((row): row is [string, string] => Boolean(row[1]));
  return rows.map(([label, text]) => `  ${paint("dim", label.padEnd(13))}  ${text}`).join("\n");
}

function verdictOf(run: Run): string {
  const { outcome, reasons, warnings, checks, causes = [] } = reportedVerdict(run);
  const word = OUTCOME_WORDS[outcome].toUpperCase();
  const lines = [
    ...reasons,
    ...causes.map(({ text }) => `Likely cause: ${text}`),
    ...(checks ? [checks.summary] : []),
    ...warnings.map((warning) => `Warning: ${warning}`),
  ];
  const indented = lines.map((line) => printable(line.replace(/\s+/g, " "))).join(`\n${" ".repeat(word.length + 2)}`);
  return `${paint("bold", paint(OUTCOME_STYLES[outcome], word))}  ${indented}`;
}

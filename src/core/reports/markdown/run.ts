import type { Run } from "../../contracts/run.ts";
import { CASE_GROUPS, type VerdictOutcome } from "../../contracts/verdict.ts";
import { asText } from "../../json.ts";
import { formatCount } from "../../text.ts";
import { reportedVerdict } from "../../verdict/reported-verdict.ts";
import { decimal, meanWithCoverage, percent, pointsChange, valueChange, withInterval } from "../../verdict/wording.ts";
import { breakdownTable, breakdownTitle } from "../breakdown-tables.ts";
import { faultLines, isFault, type NotableResult, namedResults } from "../notable-results.ts";
import { OWN_CHECKS, ownChecksPassed } from "../own-checks.ts";
import type { RunSource } from "../source.ts";
import { causeLine, changeWords, coverageLine, GROUP_WORDS, OUTCOME_WORDS, resourceFigures } from "../summary.ts";
import { bullets, fieldBlock, fitted, folded, plain, table } from "./syntax.ts";

const ICONS: Record<VerdictOutcome, string> = { pass: "✅", fail: "❌", inconclusive: "⚠️", invalid: "🚫" };
const CASES_SHOWN = 10;
const FAULTS_SHOWN = 3;
const TAGS_SHOWN = 20;
const LABELS_SHOWN = 8;
const BREAKDOWN_ROWS_SHOWN = 20;

export function runMarkdown(source: RunSource): AsyncGenerator<string> {
  return fitted(blocks(source));
}

async function* blocks(source: RunSource): AsyncGenerator<string> {
  const { run } = source;
  const { outcome, reasons, warnings, groups, checks, causes = [] } = reportedVerdict(run);
  yield `## ${ICONS[outcome]} ${OUTCOME_WORDS[outcome]}: ${plain(run.suite.name)}`;
  yield bullets([
    ...reasons,
    ...(checks ? [checks.summary] : []),
    ...[...warnings, ...run.warnings].map((warning) => `Note: ${warning}`),
  ]);
  if (causes.length > 0) yield `### Likely causes\n\n${bullets(causes.map(causeLine))}`;
  yield coverageLine(run);
  yield figureTable(run);
  if (groups) {
    const counts = CASE_GROUPS.map((group) => `${GROUP_WORDS[group]} **${formatCount(groups[group])}**`);
    yield `Against the baseline: ${counts.join(" · ")}`;
  }
  const named = await namedResults(source, CASES_SHOWN);
  if (named.length > 0) yield "### Cases behind the verdict";
  yield* named.map(caseBlock);
  const others = await otherFaults(source, named);
  const title = `${named.length > 0 ? "Other failures" : "Failures"} and errors (${others.length} shown; the run has ${formatCount(run.counts.failed + run.counts.errored)})`;
  if (others.length > 0) yield folded(title, others.map(caseBlock).join("\n\n"));
  yield tagTable(run);
  for (const breakdown of source.breakdowns) {
    const [header = [], ...rows] = breakdownTable(breakdown, LABELS_SHOWN).map((cells) => cells.map(plain));
    yield `**${plain(breakdownTitle(run, breakdown))}**\n\n${table(header, rows.slice(0, BREAKDOWN_ROWS_SHOWN))}`;
  }
  const facts = [...(run.figures ? resourceFigures(run.figures) : []), ...Object.entries(run.labels)];
  yield plain(
    [`Plumbline run ${run.number} (${run.id})`, ...facts.map(([name, value]) => `${name}: ${value}`)].join(" · "),
  );
}

function figureTable({ figures, evaluators, checks, counts, verdict }: Run): string {
  const rows = evaluators.map(({ id, name, mean, scored }) => {
    const figure = figures?.evaluators.find((evaluator) => evaluator.id === id);
    const interval = figure?.mean ? `${decimal(figure.mean.low)} to ${decimal(figure.mean.high)}` : "";
    const value = meanWithCoverage(figure?.mean?.value ?? mean, scored, counts.total);
    return [plain(name), value, interval, changeWords(figure?.change ?? null, valueChange)];
  });
  if (checks) rows.push([OWN_CHECKS, ownChecksPassed(checks), "", ""]);
  if (figures?.pass_rate) {
    const { value, low, high } = figures.pass_rate;
    const interval = `${percent(low)} to ${percent(high)}`;
    rows.unshift(["**Pass rate**", `**${percent(value)}**`, interval, changeWords(figures.change, pointsChange)]);
  }
  const columns = verdict?.groups ? 4 : 3;
  const header = ["Figure", "Value", "95% interval", "Change from the baseline"];
  return table(
    header.slice(0, columns),
    rows.map((row) => row.slice(0, columns)),
  );
}

function tagTable({ figures }: Run): string {
  if (!figures?.tags.length) return "";
  const rows = figures.tags
    .slice(0, TAGS_SHOWN)
    .map(({ tag, cases, pass_rate }) => [plain(tag), formatCount(cases), withInterval(pass_rate, percent)]);
  return folded(
    figures.tags.length > TAGS_SHOWN ? "The largest tags" : "By tag",
    table(["Tag", "Cases", "Pass rate"], rows),
  );
}

async function otherFaults({ run, results }: RunSource, named: NotableResult[]): Promise<NotableResult[]> {
  const seen = new Set(named.map(({ result }) => result.case_id));
  const others: NotableResult[] = [];
  let unseen = run.counts.failed + run.counts.errored;
  if (unseen === 0 || named.length === CASES_SHOWN) return others;
  for await (const result of results()) {
    if (!isFault(result)) continue;
    unseen -= 1;
    if (!seen.has(result.case_id)) others.push({ result, note: result.status, before: null });
    seen.add(result.case_id);
    if (unseen === 0 || seen.size === CASES_SHOWN) break;
  }
  return others;
}

function caseBlock({ result, note, before }: NotableResult): string {
  const faults = faultLines(result).slice(0, FAULTS_SHOWN);
  const block = fieldBlock([
    ["Input", asText(result.input)],
    ["Expected", result.expected_output],
    ["Before", before],
    ["Answer", result.actual_output],
    ...faults.map((fault): [string, string] => ["Why", fault]),
  ]);
  return `Case **${plain(result.case_id)}**: ${note}\n\n${block}`;
}

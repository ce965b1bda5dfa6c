import type { Result } from "../../contracts/result.ts";
import type { Run } from "../../contracts/run.ts";
import { CASE_GROUPS, type VerdictOutcome } from "../../contracts/verdict.ts";
import { asText } from "../../json.ts";
import { formatCount } from "../../text.ts";
import { reportedVerdict } from "../../verdict/reported-verdict.ts";
import { decimal, meanWithCoverage, milliseconds, percent, points, valueChange } from "../../verdict/wording.ts";
import { breakdownTable, breakdownTitle } from "../breakdown-tables.ts";
import { namedResults } from "../notable-results.ts";
import { OWN_CHECKS, ownChecksPassed } from "../own-checks.ts";
import type { RunSource } from "../source.ts";
import { causeLine, coverageLine, GROUP_WORDS, OUTCOME_WORDS, resourceFigures } from "../summary.ts";
import {
  banner,
  changeCells,
  fields,
  filters,
  type Html,
  heading,
  histogram,
  html,
  intervalCell,
  page,
  type Row,
  row,
  statusChip,
  type Tone,
  tableSection,
  tiles,
} from "./parts.ts";

const TONES: Record<VerdictOutcome, Tone> = { pass: "good", fail: "bad", inconclusive: "warn", invalid: "warn" };
const NAMED_SHOWN = 25;
const NAMED_OPEN = 3;
const LABELS_SHOWN = 30;

export function runHtml(source: RunSource): AsyncGenerator<string> {
  return page(`${source.run.suite.name} #${source.run.number}`, body(source));
}

async function* body(source: RunSource): AsyncGenerator<Html> {
  const { run } = source;
  const { outcome, reasons, warnings, groups, checks, causes = [] } = reportedVerdict(run);
  yield heading("report", `${run.suite.name} #${run.number}`, factsOf(run));
  yield banner(TONES[outcome], OUTCOME_WORDS[outcome], reasons, [
    coverageLine(run),
    ...(checks ? [checks.summary] : []),
    ...warnings,
    ...run.warnings,
  ]);
  yield tableSection(
    "Likely causes",
    ["What the cases that broke share"],
    causes.map((cause) => [causeLine(cause)]),
  );
  yield headlineTiles(run);
  if (groups) {
    yield html`<h2>Against the baseline</h2>${tiles(CASE_GROUPS.map((group) => [GROUP_WORDS[group], formatCount(groups[group])]))}`;
  }
  yield evaluatorTable(run);
  for (const breakdown of source.breakdowns) {
    const [header, ...rows] = breakdownTable(breakdown, LABELS_SHOWN);
    yield tableSection(breakdownTitle(run, breakdown), header, rows);
  }
  const named = (await namedResults(source, NAMED_SHOWN)).map(({ result, note, before }, index) => {
    const { detail, ...rest } = resultRow(run, result, before);
    return row({ ...rest, previews: [asText(result.input), note], detail, open: index < NAMED_OPEN });
  });
  if (named.length > 0) yield html`<h2>Cases behind the verdict</h2><div class="card rows">${named}</div>`;
  yield tagTable(run);
  const { passed, failed, errored, unscored } = run.counts;
  const choices: Parameters<typeof filters>[0] = [
    ["all", "All", passed + failed + errored + unscored],
    ["failed", "Failed", failed],
    ["errored", "Errored", errored],
    ["passed", "Passed", passed],
    ["unscored", "Unscored", unscored],
  ];
  yield html`<h2>Results</h2>${filters(choices, "all")}<div class="card rows">`;
  for await (const result of source.results()) yield row(resultRow(run, result, null));
  yield html`</div>`;
}

function factsOf({ created_at, dataset, judge, labels, id }: Run): string[] {
  return [
    `${created_at.slice(0, 16).replace("T", " ")} UTC`,
    `${dataset.name}, version ${dataset.version}`,
    ...(judge ? [`judged by ${judge.model}`] : []),
    ...Object.entries(labels).map(([name, value]) => `${name}: ${value}`),
    id,
  ];
}

function headlineTiles({ figures }: Run): Html {
  if (!figures) return html``;
  const { pass_rate: rate, change } = figures;
  const shown = resourceFigures(figures);
  if (change)
    shown.unshift(["Change", `${points(change.delta)} points`, `${points(change.low)} to ${points(change.high)}`]);
  if (rate) shown.unshift(["Pass rate", percent(rate.value), `${percent(rate.low)} to ${percent(rate.high)}`]);
  return tiles(shown);
}

function evaluatorTable({ evaluators, checks, figures, counts, verdict }: Run): Html {
  const measured = evaluators.map(({ id }) => figures?.evaluators.find((figure) => figure.id === id));
  const changes = changeCells(
    measured.map((figure) => figure?.change ?? null),
    valueChange,
  );
  const rows = evaluators.map(({ name, mean, scored }, index) => {
    const figure = measured[index];
    const value = meanWithCoverage(figure?.mean?.value ?? mean, scored, counts.total);
    return [
      name,
      value,
      intervalCell(figure?.mean, decimal),
      figure?.mean && histogram(figure.histogram),
      changes[index],
    ];
  });
  if (checks) rows.push([OWN_CHECKS, ownChecksPassed(checks), "", "", ""]);
  const header = ["Evaluator", "Mean", "95% interval", "Scores", ...(verdict?.groups ? ["Change"] : [])];
  return tableSection("Evaluators", header, rows);
}

function tagTable({ figures }: Run): Html {
  const rows = (figures?.tags ?? []).map(({ tag, cases, pass_rate }) => {
    return [
      tag,
      formatCount(cases),
      pass_rate ? percent(pass_rate.value) : "not scored",
      intervalCell(pass_rate, percent),
    ];
  });
  return tableSection(
    figures?.tags_truncated ? "The largest tags" : "Tags",
    ["Tag", "Cases", "Pass rate", "95% interval"],
    rows,
  );
}

function resultRow(run: Run, result: Result, before: string | null): Row {
  const { error, actual_output, retrieval_context, tools_called, latency_ms } = result;
  const input = asText(result.input);
  const question = fields([
    ["Input", input],
    ["Expected", result.expected_output],
  ]);
  const answers = fields([
    ["The baseline's answer", before],
    [result.cut_off ? "Answer, cut off at the token limit" : "Answer", actual_output],
    ["Reasoning", result.reasoning ?? null],
    ["Error", error && `${error.code}: ${error.message}`],
    ["Conversation", result.transcript?.map(({ role, content }) => `${role}: ${content}`).join("\n\n") ?? null],
    ["Retrieved passages", retrieval_context.join("\n\n") || null],
    ["Retrieved sources", result.source_ids?.join(", ") || null],
    ["Tools called", tools_called.join(", ") || null],
  ]);
  const scores = Object.entries(result.scores).map(([id, { status, value, reason, review }]) => {
    const reviewed =
      review &&
      html` <small>Reviewed by ${review.reviewer}; the evaluator said ${review.machine.status}. ${review.note}</small>`;
    return html`<p class="reason">${statusChip(status)} <b>${id}</b> ${value !== null && decimal(value)} <span class="muted">${reason}</span>${reviewed}</p>`;
  });
  const facts = [latency_ms !== null && milliseconds(latency_ms), result.model, ...result.tags].filter(Boolean);
  return {
    kind: result.status,
    chip: statusChip(result.status),
    name: run.repeats > 1 ? `${result.case_id} · ${result.repeat}` : result.case_id,
    previews: [input, error?.message ?? actual_output],
    detail: [question, answers, scores, html`<p class="muted">${facts.join(" · ")}</p>`],
  };
}

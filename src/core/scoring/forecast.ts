import type { ResponseMapping } from "../contracts/connector.ts";
import { STANDARD_FIELDS } from "../contracts/constants.ts";
import type { FrozenDataset } from "../contracts/dataset.ts";
import type { FrozenEvaluator, Need, ScoringForecast } from "../contracts/evaluator.ts";
import { fieldNamed, findColumn } from "../datasets/columns/columns.ts";
import { invalid } from "../errors.ts";
import { counted } from "../text.ts";
import { assertChecksCanScore, judgeCallsOfChecks } from "./checks/assert-checks.ts";
import { FIELD_FIX, UNMAPPED_FIELDS } from "./named-fields.ts";
import { COLUMN_FIX, columnsOf } from "./placeholders.ts";
import { METRICS } from "./registry.ts";
import { fieldsOf, judgeCallsOf, needsOf } from "./score.ts";
import { NEEDS } from "./subject.ts";

export interface PlannedRun {
  dataset: Pick<FrozenDataset, "case_count" | "columns" | "evaluator_ids" | "checks">;
  /** The evaluators that only checks name. */
  named?: FrozenEvaluator[];
  /** How many cases run, if not all of them. */
  selected?: number;
  repeats: number;
  response: ResponseMapping;
}

interface Supply {
  name: string;
  /** The most cases that can have it. */
  cases: number;
  fix: string;
}

/** What a run can score and how often it asks the judge, from its dataset's summary and its connector's paths. */
export function forecastScoring(evaluators: FrozenEvaluator[], run: PlannedRun): ScoringForecast {
  const { dataset, repeats, selected = dataset.case_count } = run;
  const named = new Map(Object.entries(dataset.evaluator_ids));
  const unnamed = dataset.case_count - [...named.values()].reduce((sum, count) => sum + count, 0);
  const warnings: string[] = [];
  let extractions = 0;

  const forecasts = evaluators.map((evaluator) => {
    const { id } = evaluator;
    const own = evaluator.every_case
      ? dataset.case_count
      : (named.get(id) ?? 0) + (evaluator.named_cases_only ? 0 : unnamed);
    const lacking = suppliesOf(evaluator, run).filter((supply) => supply.cases < own);
    const cases = Math.min(own, selected, ...lacking.map((supply) => supply.cases));
    if (own === 0) warnings.push(`${id} has nothing to score: every case names another evaluator in evaluator_id.`);
    for (const { name, cases: supplied, fix } of lacking) {
      const problem =
        supplied === 0
          ? `has nothing to score: there is no ${name}`
          : `skips ${counted(own - supplied, "case")} of ${own} for want of ${name}`;
      warnings.push(`${id} ${problem}. ${fix}`);
    }
    if (evaluator.uses_pass2) extractions += cases;
    const judge_calls = judgeCallsOf(evaluator) * cases * repeats;
    return { id, cases, missing: lacking.map((supply) => supply.name), judge_calls };
  });

  const { checks } = dataset;
  if (checks?.earlier_outputs && !checks.kinds.length && !evaluators.some(readsExpectedOutput)) {
    warnings.push(
      "Some turns have an expected output, and no evaluator compares with it. Add one, such as exact_match.",
    );
  }
  warnings.push(...(checks?.warnings ?? []));
  if (evaluators.length === 0 && !checks)
    warnings.push("The suite has no evaluators, so answers are stored and not scored.");
  // The evaluators of one result share its final answer.
  const forExtraction = Math.min(extractions, selected) * repeats;
  const forChecks = checks ? judgeCallsOfChecks(checks, evaluators, run.named ?? []) * repeats : 0;
  const judge_calls = forecasts.reduce((sum, forecast) => sum + forecast.judge_calls, forExtraction + forChecks);
  return { evaluators: forecasts, judge_calls, warnings };
}

/** Refuses a run in which an evaluator would skip every case, since its verdict would look complete without it. */
export function assertScorable(evaluators: FrozenEvaluator[], run: PlannedRun): void {
  assertChecksCanScore(run.dataset.checks?.kinds ?? [], [...evaluators, ...(run.named ?? [])], run.response);
  for (const evaluator of evaluators) {
    // A stream can bring tool calls with no path to them.
    const lack = suppliesOf(evaluator, run).find(({ name, cases }) => cases === 0 && name !== "tools_called");
    if (!lack) continue;
    const columns = run.dataset.columns.map(({ name }) => name).join(", ");
    const message = `The evaluator "${evaluator.id}" has nothing to score: there is no ${lack.name}. ${lack.fix} The dataset's columns are: ${columns}.`;
    throw invalid("nothing_to_score", message);
  }
}

function readsExpectedOutput(evaluator: FrozenEvaluator): boolean {
  return [...needsOf(evaluator), ...(METRICS[evaluator.type].alsoReads ?? [])].includes("expected_output");
}

function suppliesOf(evaluator: FrozenEvaluator, { dataset, response }: PlannedRun): Supply[] {
  const all = dataset.case_count;
  const names = dataset.columns.map((column) => column.name);
  const filled = (name: string): number => dataset.columns[findColumn(names, name)]?.filled ?? 0;
  const expecting = (field: string): number => dataset.checks?.cases_with[field] ?? filled(field);
  const supplied: Record<Need, number> = {
    expected_output: expecting("expected_output"),
    retrieval_context: response.retrieval_context || response.from_trace ? all : filled("retrieval_context"),
    tools_called: response.tools_called || response.from_trace ? all : 0,
    expected_tools: expecting("expected_tools"),
    source_ids: response.source_ids ? all : 0,
    expected_sources: expecting("expected_sources"),
    transcript: Math.min(all, filled("turns") + filled("goal")),
    // Only the responses tell whether they name a model that has a price.
    cost: all,
  };
  const fields = fieldsOf(evaluator).filter((name) => !UNMAPPED_FIELDS.includes(name));
  const isInResponse = (name: string): boolean =>
    Object.hasOwn(response.custom, name) || STANDARD_FIELDS.some((field) => field === name && response[field]);
  return [
    ...needsOf(evaluator).map((name) => ({ name, cases: supplied[name], fix: NEEDS[name].fix })),
    ...fields.map((name) => ({
      name,
      cases: isInResponse(name) ? all : filled(name),
      fix: FIELD_FIX,
    })),
    ...columnsOf(evaluator).map((name) => {
      const field = fieldNamed(name);
      return {
        name,
        cases: field === "id" || field === "input" ? all : filled(name) || filled(field ?? ""),
        fix: COLUMN_FIX,
      };
    }),
  ];
}

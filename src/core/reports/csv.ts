import { stringify } from "csv-stringify/sync";
import type { ComparedAnswer, ComparedCase } from "../contracts/comparison.ts";
import type { Result } from "../contracts/result.ts";
import { isReviewed } from "../contracts/run.ts";
import { guardFormula } from "../datasets/cells/formula-guard.ts";
import { asText } from "../json.ts";
import { ownScores } from "./own-checks.ts";
import type { ComparisonSource, RunSource } from "./source.ts";
import { reviewWords } from "./summary.ts";

type Cell = string | number | boolean | null | undefined;
export type Column<Row> = [name: string, cell: (row: Row) => Cell];

const RESULT_COLUMNS: Column<Result>[] = [
  ["result_id", (result) => result.id],
  ["case_id", (result) => result.case_id],
  ["repeat", (result) => result.repeat],
  ["status", (result) => result.status],
  ["input", (result) => asText(result.input)],
  ["expected_output", (result) => result.expected_output],
  ["actual_output", (result) => result.actual_output],
  ["error_code", (result) => result.error?.code],
  ["error_message", (result) => result.error?.message],
  ["tags", (result) => listCell(result.tags)],
  ["retrieval_context", (result) => listCell(result.retrieval_context)],
  ["tools_called", (result) => listCell(result.tools_called)],
  ["custom", (result) => (Object.keys(result.custom).length > 0 ? JSON.stringify(result.custom) : null)],
  ["model", (result) => result.model],
  ["latency_ms", (result) => result.latency_ms],
  ["input_tokens", (result) => result.token_usage?.input_tokens],
  ["output_tokens", (result) => result.token_usage?.output_tokens],
  ["total_tokens", (result) => result.token_usage?.total_tokens],
  ["cost_usd", (result) => result.cost_usd],
];

/** After the scores, for programs that count columns. */
const LATER_COLUMNS: Column<Result>[] = [
  ["reasoning", (result) => result.reasoning],
  ["reasoning_tokens", (result) => result.token_usage?.reasoning_tokens],
  ["refusal", (result) => result.refusal],
  ["cut_off", (result) => result.cut_off],
];

export function runCsv({ run, results }: RunSource): AsyncGenerator<string> {
  const scoreColumns = run.evaluators.flatMap(({ id }) =>
    (["status", "value", "reason"] as const).map(
      (key): Column<Result> => [`${id}.${key}`, (result) => result.scores[id]?.[key]],
    ),
  );
  // They come last, so that a review moves no other column.
  const reviewColumns = run.evaluators.filter(isReviewed).flatMap(({ id }): Column<Result>[] => [
    [`${id}.evaluator_status`, ({ scores }) => scores[id]?.review?.machine.status],
    [`${id}.evaluator_value`, ({ scores }) => scores[id]?.review?.machine.value],
    [`${id}.reviewer`, ({ scores }) => scores[id]?.review?.reviewer],
    [`${id}.review_note`, ({ scores }) => scores[id]?.review?.note],
  ]);
  const ofChecks = ({ scores }: Result): Cell =>
    ownScores(run, scores)
      .map(([id, { status, reason }]) => `${id} ${status}: ${reason}`)
      .join("\n");
  const checkColumns: Column<Result>[] = run.checks ? [["checks", ofChecks]] : [];
  return csvTable([...RESULT_COLUMNS, ...scoreColumns, ...LATER_COLUMNS, ...checkColumns, ...reviewColumns], results());
}

export function comparisonCsv({ comparison, cases }: ComparisonSource): AsyncGenerator<string> {
  const answerColumns: Column<ComparedAnswer>[] = [
    ["status", (answer) => answer.status],
    ["passes", (answer) => answer.passes],
    ["failures", (answer) => answer.failures],
    ["actual_output", (answer) => answer.actual_output],
    ["truncated", (answer) => answer.truncated],
    ["error", (answer) => answer.error?.message],
    ...comparison.evaluators.map(({ id }): Column<ComparedAnswer> => [`${id}.value`, (answer) => answer.values[id]]),
  ];
  return csvTable<ComparedCase>(
    [
      ["group", (item) => item.group],
      ["case_id", (item) => item.case_id],
      ["not_comparable", (item) => item.not_comparable],
      ["confirmed", (item) => item.confirmed],
      ["critical", (item) => item.critical],
      ["tags", (item) => listCell(item.tags)],
      ["input", (item) => item.input],
      ...(["base", "candidate"] as const).flatMap((side) =>
        answerColumns.map(
          ([name, cell]): Column<ComparedCase> => [`${side}.${name}`, (item) => item[side] && cell(item[side])],
        ),
      ),
      ...(comparison.reviewed ? [["reviews", reviewsCell] satisfies Column<ComparedCase>] : []),
    ],
    cases(),
  );
}

export async function* csvTable<Row>(
  columns: Column<Row>[],
  rows: AsyncIterable<Row> | Iterable<Row>,
): AsyncGenerator<string> {
  // Excel reads UTF-8 only after a byte order mark.
  yield `\uFEFF${line(columns.map(([name]) => name))}`;
  for await (const row of rows) yield line(columns.map(([, cell]) => cell(row)));
}

/** A spreadsheet set to semicolons or tabs would split an unquoted answer there, and could start a formula. */
function line(cells: Cell[]): string {
  const cast = { string: guardFormula, boolean: String };
  return stringify([cells], { record_delimiter: "windows", quoted_match: /[\r\n;\t]/, cast });
}

function reviewsCell(item: ComparedCase): string {
  const reviews = (["base", "candidate"] as const).flatMap((side) =>
    Object.entries(item[side]?.reviews ?? {}).map(([id, review]) => `${side}: ${reviewWords(id, review)}`),
  );
  return reviews.join("; ");
}

function listCell(items: string[]): string | null {
  return items.length > 0 ? JSON.stringify(items) : null;
}

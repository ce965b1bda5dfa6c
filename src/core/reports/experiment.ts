import type { Experiment, ExperimentCase, ExperimentFormat } from "../contracts/experiment.ts";
import { formatCount } from "../text.ts";
import { dollars, milliseconds, percent, pointsChange, withInterval } from "../verdict/wording.ts";
import { type Column, csvTable } from "./csv.ts";
import { jsonWithList } from "./json.ts";
import { bullets, plain, table } from "./markdown/syntax.ts";
import { changeWords } from "./summary.ts";

type Writer = (experiment: Experiment, cases: AsyncIterable<ExperimentCase>) => AsyncIterable<string>;
type TextTable = [header: string[], ...rows: string[][]];

export function variantTable({ variants, best }: Experiment): TextTable {
  const rows = variants.map(({ name, number, counts, pass_rate, latency_p50_ms, cost_usd }) => [
    best.includes(name) ? `${name} (best)` : name,
    String(number),
    `${formatCount(counts.passed)} of ${formatCount(counts.total)}`,
    withInterval(pass_rate, percent),
    latency_p50_ms === null ? "" : milliseconds(latency_p50_ms),
    cost_usd ? dollars(cost_usd) : "",
  ]);
  return [["Variant", "Run", "Passed", "Pass rate", "Median latency", "Cost"], ...rows];
}

export function pairTable({ pairs }: Experiment): TextTable {
  const rows = pairs.map(({ base, candidate, pass_rate }) => [base, candidate, changeWords(pass_rate, pointsChange)]);
  return [["From", "To", "Change in pass rate"], ...rows];
}

export const EXPERIMENT_WRITERS: Record<ExperimentFormat, Writer> = {
  json: (experiment, cases) =>
    jsonWithList({ format: "plumbline-experiment", version: 1, ...experiment }, "cases", cases),
  csv({ variants }, cases) {
    const answers = variants.flatMap(({ name }, index): Column<ExperimentCase>[] => [
      [`${name}.status`, (item) => item.answers[index]?.status],
      [`${name}.answer`, (item) => item.answers[index]?.text],
    ]);
    return csvTable([["case_id", (item) => item.case_id], ["input", (item) => item.input], ...answers], cases);
  },
  async *md(experiment) {
    const tables = [variantTable(experiment), pairTable(experiment)].map(([header, ...rows]) =>
      table(
        header,
        rows.map((row) => row.map(plain)),
      ),
    );
    const notes = bullets([experiment.summary, ...experiment.warnings]);
    yield `${[`## Experiment: ${plain(experiment.suite.name)}`, notes, ...tables].join("\n\n")}\n`;
  },
};

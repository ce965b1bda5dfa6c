import { invalid } from "../../core/errors.ts";
import { calibrationLines } from "../../core/reports/calibration.ts";
import { counted } from "../../core/text.ts";
import { type LabelColumns, readLabelledCases } from "../calibration/labelled-cases.ts";
import { type Measurement, measure } from "../calibration/measure.ts";
import { withSession } from "../connection/session.ts";
import { EXIT } from "../exit.ts";
import { writeWhole } from "../files.ts";
import type { OutputOptions } from "../options.ts";
import { assertKeepsInputs, planOutputs } from "../runs/outputs.ts";
import { idOf, type LoadedSuite, loadSuite } from "../suite/load-suite.ts";
import { saveDataset } from "../suite/save-dataset.ts";
import { placedInSuite } from "../suite/submit-suite.ts";
import { note, oneLine, paint, print } from "../terminal.ts";

const DISAGREEMENTS_SHOWN = 5;

interface CalibrateOptions extends OutputOptions, LabelColumns {
  evaluator?: string[];
}

export async function calibrate(path: string, options: CalibrateOptions): Promise<void> {
  const outputs = planOutputs(options.output ?? [], ["json"]);
  // The answers are in the dataset, so the suite needs no connector.
  const suite = await loadSuite(path, process.env, { connector: "unused" });
  assertKeepsInputs(outputs, [path, suite.cases?.path]);
  const evaluators = chosenEvaluators(suite, options.evaluator);
  await withSession(options, { create: true }, async (session) => {
    const dataset = await saveDataset(session, suite, "labelled cases");
    const cases = await readLabelledCases(session, dataset, options);
    const measurements: Measurement[] = [];
    for (const { evaluator } of evaluators) {
      const measurement = await measure(session, evaluator, suite.content, cases).catch((error) => {
        throw placedInSuite(error, suite);
      });
      print(`${summaryOf(measurement)}\n`);
      measurements.push(measurement);
    }
    for (const output of outputs) {
      await writeWhole(output.path, [`${JSON.stringify({ version: 1, evaluators: measurements }, null, 2)}\n`]);
      note(`Wrote ${output.path}`);
    }
    if (measurements.some(({ reviews, errored }) => reviews === 0 || errored > 0)) process.exitCode = EXIT.noVerdict;
  });
}

function chosenEvaluators({ evaluators, file }: LoadedSuite, ids: string[] | undefined): LoadedSuite["evaluators"] {
  const known = evaluators.map(({ evaluator }) => idOf(evaluator));
  if (known.length === 0) throw invalid("no_evaluators", `${file.path} has no evaluators. Add the one to measure.`);
  const unknown = ids?.find((id) => !known.includes(id));
  if (unknown)
    throw invalid("unknown_evaluator", `${file.path} has no evaluator "${unknown}". It has ${known.join(", ")}.`);
  return evaluators.filter(({ evaluator }) => !ids || ids.includes(idOf(evaluator)));
}

function summaryOf(measurement: Measurement): string {
  const { evaluator, errored, skipped, first_fault, disagreements } = measurement;
  const leftOut = `Left out: ${counted(errored, "error")} and ${skipped} skipped, such as: ${oneLine(first_fault ?? "", 300)}`;
  const examples = disagreements
    .slice(0, DISAGREEMENTS_SHOWN)
    .map(({ case_id, label, reason }) => `${oneLine(case_id, 40)}, labelled ${label}: ${oneLine(reason, 200)}`);
  const lines = [...calibrationLines(measurement), ...(first_fault === null ? [] : [leftOut]), ...examples];
  return [paint("bold", oneLine(evaluator)), ...lines].join("\n  ");
}

import type { ConnectorDefinition, ResponseFormat, ResponseMapping } from "../../../src/core/contracts/connector.ts";
import type { Inspection, TestResult } from "../../../src/core/contracts/connector-test.ts";
import { answerIn, suggestResponse } from "../../../src/core/quick/mapping.ts";
import type { Extracted } from "../../../src/core/response/extract.ts";
import { inspectResponse } from "../../../src/core/response/inspect.ts";
import { explain } from "../../api/problems.ts";

/** What the user chose in place of a suggestion. */
export interface Choice {
  format?: ResponseFormat;
  path?: string;
}

export interface Reading {
  mapping: ResponseMapping;
  inspection: Inspection;
  warnings: string[];
  answer?: Extracted;
  problem?: string;
}

export async function readAnswer(connector: ConnectorDefinition, test: TestResult, choice: Choice): Promise<Reading> {
  const body = test.raw_body ?? "";
  const { response: mapping, asRead } = await suggestResponse(connector, test, choice);
  const inspection = await inspectResponse(asRead, body, test.input);
  const reading = { mapping, inspection, warnings: [...new Set([...test.warnings, ...inspection.warnings])] };
  if (!mapping.actual_output) {
    const advice = "Nothing looks like an answer. If it is in the response below, click it.";
    return { ...reading, problem: inspection.error?.message ?? advice };
  }
  return answerIn(body, asRead).then(
    (answer) => ({ ...reading, answer }),
    (error) => ({ ...reading, problem: explain(error) }),
  );
}

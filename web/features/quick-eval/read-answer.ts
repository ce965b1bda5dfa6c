import type { ResponseFormat, ResponseMapping } from "../../../src/core/contracts/connector.ts";
import type { Inspection, TestResult } from "../../../src/core/contracts/connector-test.ts";
import { answerIn, suggestMapping, testWarnings } from "../../../src/core/quick/mapping.ts";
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

export async function readAnswer(test: TestResult, { format, path }: Choice): Promise<Reading> {
  const body = test.raw_body ?? "";
  const suggested = await suggestMapping(body, format, test.input);
  const mapping = { ...suggested, actual_output: (path ?? suggested.actual_output)?.trim() };
  const inspection = await inspectResponse(mapping, body, test.input);
  const reading = { mapping, inspection, warnings: [...testWarnings(test), ...inspection.warnings] };
  if (!mapping.actual_output) {
    const advice = "Nothing looks like an answer. If it is in the response below, click it.";
    return { ...reading, problem: inspection.error?.message ?? advice };
  }
  return answerIn(body, mapping).then(
    (answer) => ({ ...reading, answer }),
    (error) => ({ ...reading, problem: explain(error) }),
  );
}

import type { SampleCall } from "../../../../src/core/contracts/connector-test.ts";
import { readSamples, type Samples } from "../../../components/calls/sample-values.ts";
import { type Draft, useDraft } from "../../../components/forms/draft.ts";

/** What a test sends in place of a case. */
export type TestSample = Draft<{ input: string; variables: Samples; files: SampleCall["files"] }>;

/** What a connector takes from a case, besides its input. */
export interface Needs {
  variables: string[];
  file_columns: string[];
}

export function useTestSample(): TestSample {
  return useDraft({ input: "Hello", variables: {}, files: {} });
}

/** `problem` is a reason not to send it. */
export function callOf({ values }: TestSample, needs: Needs): { call: SampleCall; problem: string | undefined } {
  const { variables, problem } = readSamples(needs.variables, values.variables);
  const files = Object.entries(values.files).filter(
    ([column, { length }]) => length > 0 && needs.file_columns.includes(column),
  );
  return { call: { input: values.input, variables, files: Object.fromEntries(files) }, problem };
}

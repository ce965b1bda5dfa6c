import type { ReactNode } from "react";
import { SampleVariables } from "../../../components/calls/sample-variables.tsx";
import { Field } from "../../../components/forms/form.tsx";
import { Textarea } from "../../../components/forms/input.tsx";
import { SampleDocuments } from "./sample-documents.tsx";
import type { Needs, TestSample } from "./test-sample.ts";

export function SampleFields({ sample, needs }: { sample: TestSample; needs: Needs }): ReactNode {
  return (
    <>
      <Field label="Sample input">
        <Textarea rows={1} dir="auto" {...sample.bind("input")} />
      </Field>
      <SampleVariables names={needs.variables} {...sample.bind("variables")} />
      {needs.file_columns.length > 0 && <SampleDocuments columns={needs.file_columns} {...sample.bind("files")} />}
    </>
  );
}

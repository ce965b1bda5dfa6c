import { type ReactNode, useMemo, useState } from "react";
import type { ConnectorDefinition } from "../../../../src/core/contracts/connector.ts";
import { type ImportSource, listRequests } from "../../../../src/core/importers/index.ts";
import { shortened } from "../../../../src/core/text.ts";
import { Field } from "../../../components/forms/form.tsx";
import { Select } from "../../../components/forms/input.tsx";
import { Dialog } from "../../../components/overlays/dialog.tsx";
import { Button } from "../../../components/ui/button.tsx";
import { Notice } from "../../../components/ui/notice.tsx";
import { Tabs } from "../../../components/ui/tabs.tsx";
import { Warnings } from "../warnings.tsx";
import { attempt, type Question, readRequest } from "./read-import.ts";
import { RequestPicker } from "./request-picker.tsx";
import { RequestPreview } from "./request-preview.tsx";
import { type Given, NOTHING_GIVEN, SourceFields } from "./source-fields.tsx";

const TABS = [
  { value: "curl", label: "cURL" },
  { value: "har", label: "HAR file" },
  { value: "postman", label: "Postman" },
] as const;
const KEEP = "keep";
const QUESTION_CHARACTERS = 80;

export interface AppliedImport {
  definition: ConnectorDefinition;
  /** The captured text that `{{input}}` replaced. */
  question: string | undefined;
  warnings: string[];
}

interface ImportDialogProps {
  onApply(applied: AppliedImport): void;
  onClose(): void;
}

export function ImportDialog({ onApply, onClose }: ImportDialogProps): ReactNode {
  const [source, setSource] = useState<ImportSource>("curl");
  const [givenBySource, setGiven] = useState<Partial<Record<ImportSource, Given>>>({});
  const [chosen, setChosen] = useState<{ request?: number; question?: string }>({});
  const given = givenBySource[source] ?? NOTHING_GIVEN;
  const text = given.file?.text ?? given.pasted;
  const environment = given.environment?.text;

  // A recording may be a hundred megabytes, so it is not read again for every change of the dialog.
  const listed = useMemo(() => (text.trim() ? attempt(() => listRequests(text)) : undefined), [text]);
  const request = chosen.request ?? listed?.value?.suggested;
  const read = useMemo(
    () => (request ? attempt(() => readRequest(text, { request, environment })) : undefined),
    [text, request, environment],
  );

  const { questions = [], warnings = [] } = read?.value ?? {};
  const choice = chosen.question ?? (questions[0]?.isLikely ? "0" : KEEP);
  const question = choice === KEEP ? undefined : questions[Number(choice)];
  const definition = question?.definition ?? read?.value?.definition;
  const refusal = listed?.refusal ?? read?.refusal;

  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button
        variant="primary"
        disabledReason={definition ? undefined : "Paste or choose a request first."}
        onClick={() => definition && onApply({ definition, question: question?.text, warnings })}
      >
        Apply to form
      </Button>
    </>
  );
  return (
    <Dialog
      size="lg"
      title="Import a request"
      description="It is read in this browser. Nothing is uploaded or sent."
      {...{ footer, onClose }}
    >
      <Tabs
        label="Source"
        tabs={TABS}
        value={source}
        onValue={(next) => {
          setSource(next);
          setChosen({});
        }}
        className="-mt-3"
        panelClassName="flex flex-col gap-4"
      >
        <SourceFields
          source={source}
          value={given}
          onValue={(next) => {
            setGiven((earlier) => ({ ...earlier, [source]: next }));
            if (next.environment === given.environment) setChosen({});
          }}
        />
        {listed?.value && listed.value.requests.length > 1 && (
          <RequestPicker list={listed.value} value={request} onValue={(number) => setChosen({ request: number })} />
        )}
        {refusal && <Notice tone="fail">{refusal}</Notice>}
        {questions.length > 0 && (
          <Field label="Replace with {{input}}" hint="Pick the captured question, so that each case sends its own.">
            <Select
              options={questionOptions(questions)}
              value={choice}
              onValue={(picked) => setChosen({ ...chosen, question: picked })}
            />
          </Field>
        )}
        {definition && <RequestPreview definition={definition} />}
        <Warnings warnings={warnings} />
      </Tabs>
    </Dialog>
  );
}

function questionOptions(questions: Question[]): { value: string; label: string }[] {
  const options = questions.map(({ text, place }, index) => ({
    value: String(index),
    label: `“${shortened(text, QUESTION_CHARACTERS)}” (${place})`,
  }));
  return [...options, { value: KEEP, label: "Nothing: keep the request as it was captured" }];
}

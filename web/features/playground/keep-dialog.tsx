import { type ReactNode, useState } from "react";
import type { JsonObject } from "../../../src/core/json.ts";
import { counted } from "../../../src/core/text.ts";
import { useAction } from "../../api/action.ts";
import { api } from "../../api/api.ts";
import { useApiList } from "../../api/queries.ts";
import { useProject } from "../../app/project.ts";
import { Field } from "../../components/forms/form.tsx";
import { FormDialog } from "../../components/forms/form-dialog.tsx";
import { Input, Select, Textarea } from "../../components/forms/input.tsx";
import { Checkbox } from "../../components/forms/toggle.tsx";
import { toast } from "../../components/overlays/toast.tsx";
import { Loaded } from "../../components/ui/states.tsx";
import type { AnsweredTurn } from "./chat.ts";

const NEW = "";

interface KeepDialogProps {
  turn: AnsweredTurn;
  /** What the user typed when scoring it, if anything. */
  expected: string;
  /** The dataset that the last case went to. */
  usual: string | undefined;
  onKept(dataset: string): void;
  onClose(): void;
}

export function KeepDialog({ turn, expected: typed, usual, onKept, onClose }: KeepDialogProps): ReactNode {
  const { params } = useProject();
  const datasets = useApiList("/projects/{project}/datasets", { params });
  const [picked, setPicked] = useState(usual);
  const [name, setName] = useState("");
  const [expected, setExpected] = useState(typed || turn.answer.actual_output);
  const [withHistory, setWithHistory] = useState(true);
  // One without cases may only be there to hold dropped documents.
  const dataset = picked ?? datasets.data?.find(({ case_count }) => case_count > 0)?.id ?? NEW;
  const turns = turn.reply.conversation.messages.filter(({ role }) => role === "user").map(({ content }) => content);
  const record: JsonObject = {
    ...(turns.length > 1 && withHistory ? { turns } : { input: turn.input }),
    ...(expected.trim() && { expected_output: expected }),
    ...turn.variables,
    ...turn.files,
  };
  const types = Object.fromEntries(Object.keys(turn.files).map((column) => [column, "file" as const]));

  const keep = useAction(
    () =>
      dataset === NEW
        ? api.post("/projects/{project}/datasets", { params, body: { name, cases: [record], types } })
        : api.patch("/projects/{project}/datasets/{dataset}/cases", {
            params: { ...params, dataset },
            body: { add: [record], types },
          }),
    {
      inlineError: true,
      onDone(saved) {
        toast(`Added to ${saved.name}, which now has ${counted(saved.case_count, "case")}.`);
        onKept(saved.id);
        onClose();
      },
    },
  );

  return (
    <FormDialog
      submit="Add case"
      action={keep}
      disabledReason={datasets.data ? undefined : "The datasets are not loaded yet."}
      size="md"
      title="Add to a dataset"
      description="Runs of that dataset will then ask this too."
      onClose={onClose}
    >
      <Loaded query={datasets}>
        {(saved) => (
          <>
            {saved.length > 0 && (
              <Field label="Dataset">
                <Select
                  value={dataset}
                  onValue={setPicked}
                  options={[
                    ...saved.map(({ id, name: label }) => ({ value: id, label })),
                    { value: NEW, label: "A new dataset" },
                  ]}
                />
              </Field>
            )}
            {dataset === NEW && (
              <Field label="Name of the new dataset" name="name">
                <Input required maxLength={200} value={name} onValue={setName} />
              </Field>
            )}
            <Field label="Expected answer" optional hint="Correct it, or cut it down to the part that matters.">
              <Textarea value={expected} onValue={setExpected} />
            </Field>
            {turns.length > 1 && (
              <Checkbox
                label="Keep it as a conversation"
                hint={`Runs send all ${turns.length} messages in order, and score the last answer.`}
                checked={withHistory}
                onChecked={setWithHistory}
              />
            )}
          </>
        )}
      </Loaded>
    </FormDialog>
  );
}

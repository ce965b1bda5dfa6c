import { type ReactNode, useState } from "react";
import type { Connector } from "../../../src/core/contracts/connector.ts";
import { usedCredentials, variableUses } from "../../../src/core/credentials/in-variables.ts";
import type { JsonObject } from "../../../src/core/json.ts";
import { useProject } from "../../app/project.ts";
import { AddCasesDialog, addCase } from "../../components/datasets/add-cases-dialog.tsx";
import { Field } from "../../components/forms/form.tsx";
import { Textarea } from "../../components/forms/input.tsx";
import { Checkbox } from "../../components/forms/toggle.tsx";
import type { AnsweredTurn } from "./chat.ts";

interface KeepDialogProps {
  connector: Connector;
  turn: AnsweredTurn;
  /** What the user typed when scoring it, if anything. */
  expected: string;
  /** The dataset that the last case went to. */
  usual: string | undefined;
  onKept(dataset: string): void;
  onClose(): void;
}

export function KeepDialog({ connector, turn, expected: typed, usual, onKept, onClose }: KeepDialogProps): ReactNode {
  const { params } = useProject();
  const [expected, setExpected] = useState(typed || turn.answer.actual_output);
  const [withHistory, setWithHistory] = useState(true);
  const turns = turn.reply.conversation.messages.filter(({ role }) => role === "user").map(({ content }) => content);
  const files = withHistory ? turn.allFiles : turn.files;
  const keys = usedCredentials(variableUses(connector), turn.variables).flatMap(({ variable, grantsAccess }) =>
    grantsAccess ? variable : [],
  );
  const record: JsonObject = {
    ...(turns.length > 1 && withHistory ? { turns } : { input: turn.input }),
    ...(expected.trim() && { expected_output: expected }),
    ...Object.fromEntries(Object.entries(turn.variables).filter(([name]) => !keys.includes(name))),
    ...files,
  };

  return (
    <AddCasesDialog
      submit="Add case"
      description={`Runs of that dataset will then ask this too.${keys.length > 0 ? ` The case does not keep {{${keys[0]}}}, which is a credential. Give that to the suite.` : ""}`}
      usual={usual}
      add={(dataset) => addCase(params.project, dataset, record, Object.keys(files))}
      onAdded={onKept}
      onClose={onClose}
    >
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
    </AddCasesDialog>
  );
}

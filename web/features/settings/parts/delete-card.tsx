import { type ReactNode, useState } from "react";
import type { Role } from "../../../../src/core/contracts/roles.ts";
import { Field } from "../../../components/forms/form.tsx";
import { FormDialog } from "../../../components/forms/form-dialog.tsx";
import { Input } from "../../../components/forms/input.tsx";
import { Button } from "../../../components/ui/button.tsx";
import { useEnter } from "../../account/enter.ts";
import { ActionCard } from "./forms.tsx";

interface DeleteCardProps {
  noun: "project" | "organization";
  name: string;
  /** What goes with it. */
  description: string;
  needs: Role;
  remove(): Promise<unknown>;
}

/** Deletes what is on screen once its name has been typed, and then leaves it. */
export function DeleteCard(props: DeleteCardProps): ReactNode {
  const [asking, setAsking] = useState(false);
  return (
    <ActionCard title={`Delete this ${props.noun}`} description={props.description}>
      <Button needs={props.needs} className="text-fail" onClick={() => setAsking(true)}>
        Delete {props.noun}
      </Button>
      {asking && <DeleteDialog {...props} onClose={() => setAsking(false)} />}
    </ActionCard>
  );
}

function DeleteDialog({ noun, name, description, remove, onClose }: DeleteCardProps & { onClose(): void }): ReactNode {
  const [typed, setTyped] = useState("");
  const action = useEnter(() => remove().then(() => "/"));
  return (
    <FormDialog
      title={`Delete ${name}?`}
      submit={`Delete ${noun}`}
      danger
      disabledReason={typed.trim() === name ? undefined : `Type the ${noun}'s name first.`}
      {...{ description, action, onClose }}
    >
      <Field label={`Type the ${noun}'s name to confirm`}>
        <Input autoFocus placeholder={name} value={typed} onValue={setTyped} />
      </Field>
    </FormDialog>
  );
}

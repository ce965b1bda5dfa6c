import { useNavigate } from "@tanstack/react-router";
import { type ReactNode, useState } from "react";
import type { Dataset } from "../../../src/core/contracts/dataset.ts";
import { useAction } from "../../api/action.ts";
import { api } from "../../api/api.ts";
import { useProject } from "../../app/project.ts";
import { Field } from "../../components/forms/form.tsx";
import { FormDialog } from "../../components/forms/form-dialog.tsx";
import { Input, Textarea } from "../../components/forms/input.tsx";
import { DATASET } from "./dataset-view.ts";

/** Renames a dataset or, given none, starts an empty one. */
export function DetailsDialog({ dataset, onClose }: { dataset?: Dataset; onClose(): void }): ReactNode {
  const { params } = useProject();
  const navigate = useNavigate();
  const [name, setName] = useState(dataset?.name ?? "");
  const [description, setDescription] = useState(dataset?.description ?? "");
  const body = { name, description };
  const save = useAction(
    (): Promise<Dataset> =>
      dataset
        ? api.patch(DATASET, { params: { ...params, dataset: dataset.id }, body })
        : api.post("/projects/{project}/datasets", { params, body }),
    {
      inlineError: true,
      onDone: ({ id }) =>
        dataset
          ? onClose()
          : navigate({ to: "/projects/$project/datasets/$dataset", params: { ...params, dataset: id } }),
    },
  );
  return (
    <FormDialog
      submit={dataset ? "Save" : "Create dataset"}
      action={save}
      title={dataset ? "Name and description" : "New dataset"}
      onClose={onClose}
    >
      <Field label="Name" name="name">
        <Input required value={name} onValue={setName} placeholder="Support questions" />
      </Field>
      <Field label="Description" name="description" optional>
        <Textarea value={description} onValue={setDescription} />
      </Field>
    </FormDialog>
  );
}

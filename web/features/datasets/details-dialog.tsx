import { useNavigate } from "@tanstack/react-router";
import type { ReactNode } from "react";
import type { Dataset } from "../../../src/core/contracts/dataset.ts";
import { useAction } from "../../api/action.ts";
import { api } from "../../api/api.ts";
import { useProject } from "../../app/project.ts";
import { useDraft } from "../../components/forms/draft.ts";
import { Field } from "../../components/forms/form.tsx";
import { FormDialog } from "../../components/forms/form-dialog.tsx";
import { Input, Textarea } from "../../components/forms/input.tsx";
import { DATASET } from "./dataset-view.ts";

/** Renames a dataset or, given none, starts an empty one. */
export function DetailsDialog({ dataset, onClose }: { dataset?: Dataset; onClose(): void }): ReactNode {
  const { params } = useProject();
  const navigate = useNavigate();
  const draft = useDraft({ name: dataset?.name ?? "", description: dataset?.description ?? "" }, dataset?.etag);
  const body = draft.values;
  const save = useAction(
    (): Promise<Dataset> =>
      dataset
        ? draft.save((headers) => api.patch(DATASET, { params: { ...params, dataset: dataset.id }, body, headers }))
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
        <Input required {...draft.bind("name")} placeholder="Support questions" />
      </Field>
      <Field label="Description" name="description" optional>
        <Textarea {...draft.bind("description")} />
      </Field>
    </FormDialog>
  );
}

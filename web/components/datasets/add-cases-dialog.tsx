import { type ReactNode, useState } from "react";
import type { SavedDataset } from "../../../src/core/contracts/dataset.ts";
import type { JsonObject } from "../../../src/core/json.ts";
import { counted } from "../../../src/core/text.ts";
import { useAction } from "../../api/action.ts";
import { api } from "../../api/api.ts";
import { useApiList } from "../../api/queries.ts";
import { useProject } from "../../app/project.ts";
import { Field } from "../forms/form.tsx";
import { FormDialog } from "../forms/form-dialog.tsx";
import { Input, Select } from "../forms/input.tsx";
import { toast } from "../overlays/toast.tsx";
import { Loaded } from "../ui/states.tsx";

const NEW = "";

/** A dataset's id, or the name of one to create. */
type Target = string | { name: string };

interface AddCasesDialogProps {
  submit: string;
  description: string;
  /** The dataset to propose. */
  usual?: string;
  add(dataset: Target): Promise<SavedDataset>;
  onAdded?(dataset: string): void;
  onClose(): void;
  /** Further fields. */
  children?: ReactNode;
}

export function addCase(project: string, dataset: Target, record: JsonObject, files: string[]): Promise<SavedDataset> {
  const types = Object.fromEntries(files.map((column) => [column, "file" as const]));
  return typeof dataset === "string"
    ? api.patch("/projects/{project}/datasets/{dataset}/cases", {
        params: { project, dataset },
        body: { add: [record], types },
      })
    : api.post("/projects/{project}/datasets", { params: { project }, body: { ...dataset, cases: [record], types } });
}

export function AddCasesDialog({ usual, add, onAdded, children, ...dialog }: AddCasesDialogProps): ReactNode {
  const { params } = useProject();
  const datasets = useApiList("/projects/{project}/datasets", { params });
  const [picked, setPicked] = useState(usual);
  const [name, setName] = useState("");
  // One without cases may only be there to hold dropped documents.
  const dataset = picked ?? datasets.data?.find(({ case_count }) => case_count > 0)?.id ?? NEW;
  const action = useAction(() => add(dataset === NEW ? { name } : dataset), {
    inlineError: true,
    onDone(saved) {
      toast(`Added to ${saved.name}, which now has ${counted(saved.case_count, "case")}.`);
      onAdded?.(saved.id);
      dialog.onClose();
    },
  });

  return (
    <FormDialog
      {...dialog}
      action={action}
      disabledReason={datasets.data ? undefined : "The datasets are not loaded yet."}
      size="md"
      title="Add to a dataset"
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
            {children}
          </>
        )}
      </Loaded>
    </FormDialog>
  );
}

import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Column, ReadOptions } from "../../../../src/core/contracts/dataset.ts";
import { fieldNamed, findColumn } from "../../../../src/core/datasets/columns/columns.ts";
import { LIMITS } from "../../../../src/core/limits.ts";
import { counted, formatCount } from "../../../../src/core/text.ts";
import { useAction } from "../../../api/action.ts";
import { explain } from "../../../api/problems.ts";
import { FileDrop } from "../../../components/forms/file-drop.tsx";
import { Field, Form } from "../../../components/forms/form.tsx";
import { Input, Select } from "../../../components/forms/input.tsx";
import { useUnsavedEdits } from "../../../components/forms/unsaved-edits.ts";
import { toast } from "../../../components/overlays/toast.tsx";
import { Code } from "../../../components/ui/blocks.tsx";
import { Button } from "../../../components/ui/button.tsx";
import { Notice } from "../../../components/ui/notice.tsx";
import type { DatasetView } from "../dataset-view.ts";
import { saveEdit, uploadDocuments } from "../edit.ts";
import { DECIMAL_MARKS } from "../labels.ts";
import { type ColumnChoices, NO_CHOICES, withField } from "./column-choices.ts";
import { ColumnMapper } from "./column-mapper.tsx";

interface ColumnEdit extends ColumnChoices {
  add_columns: string[];
  remove_columns: string[];
  decimal_mark?: ReadOptions["decimal_mark"];
}

const NO_EDIT: ColumnEdit = { ...NO_CHOICES, add_columns: [], remove_columns: [] };

export function ColumnsTab({ view }: { view: DatasetView }): ReactNode {
  const { params, contents, readOnlyReason } = view;
  const [edit, setEdit] = useState(NO_EDIT);
  const isDirty = edit !== NO_EDIT;
  useUnsavedEdits(isDirty);
  const save = useAction(() => saveEdit(params, edit), { inlineError: true });
  const upload = useAction((files: File[]) => uploadDocuments(params, files), {
    onDone: ({ length }) => toast(`${counted(length, "document")} uploaded`),
  });
  const mapping = { ...contents.mapping, ...edit.columns };
  const kept = contents.columns.filter(({ name }) => !edit.remove_columns.includes(name));
  const added = edit.add_columns.filter((name) => !kept.some((column) => column.name === name));
  const columns = [...kept, ...added.map((name): Column => ({ name, type: "text", filled: 0 }))];
  const namesDocuments = kept.some(
    ({ name, type, filled }) => type !== "file" && edit.types[name] === "file" && filled > 0,
  );

  function add(name: string): void {
    const field = fieldNamed(name);
    const choices = field && !mapping[field] ? withField(edit, mapping, name, field) : edit;
    setEdit({ ...edit, ...choices, add_columns: [...edit.add_columns, name] });
  }

  function remove(name: string): void {
    const isAdded = edit.add_columns.includes(name);
    setEdit({
      ...edit,
      columns: Object.fromEntries(Object.entries(edit.columns).filter(([, theirs]) => theirs !== name)),
      types: withField(edit, mapping, name).types,
      add_columns: edit.add_columns.filter((other) => other !== name),
      remove_columns: isAdded ? edit.remove_columns : [...edit.remove_columns, name],
    });
  }

  function reset(): void {
    setEdit(NO_EDIT);
    save.reset();
  }

  return (
    <div className="flex max-w-4xl flex-col gap-3">
      <p className="text-muted">
        Say what each column is for. A connector can use any variable by its name, as in <Code>{"{{language}}"}</Code>.
      </p>
      <ColumnMapper
        columns={columns}
        mapping={contents.mapping}
        choices={edit}
        describe={({ filled }) => `Filled in ${formatCount(filled)} of ${counted(contents.case_count, "case")}`}
        disabled={Boolean(readOnlyReason) || save.isPending}
        onChoices={({ columns: mapped, types }) => setEdit({ ...edit, columns: mapped, types })}
        onRemove={remove}
      />
      {edit.remove_columns.length > 0 && (
        <Notice tone="warn">Saving removes {edit.remove_columns.join(", ")} from every case.</Notice>
      )}
      {Object.values(edit.types).includes("number") && (
        <Field label="Decimal mark" className="w-44">
          <Select
            options={DECIMAL_MARKS.map(([value, label]) => ({ value, label }))}
            value={edit.decimal_mark ?? ""}
            onValue={(mark) => setEdit({ ...edit, decimal_mark: mark || undefined })}
          />
        </Field>
      )}
      {namesDocuments && (
        <FileDrop
          label={upload.isPending ? "Uploading…" : "Upload the documents that the cells name"}
          multiple
          disabled={upload.isPending}
          onFiles={upload.mutate}
        />
      )}
      {save.error && <Notice tone="fail">{explain(save.error)}</Notice>}
      <div className="flex flex-wrap items-center gap-2">
        <NewColumn
          taken={[...contents.columns, ...columns].map(({ name }) => name)}
          reason={readOnlyReason}
          onAdd={add}
        />
        <div className="ml-auto flex gap-2">
          {isDirty && <Button onClick={reset}>Revert</Button>}
          <Button
            variant="primary"
            disabledReason={readOnlyReason}
            disabled={!isDirty}
            loading={save.isPending}
            onClick={() => save.mutate(undefined, { onSuccess: reset })}
          >
            Save columns
          </Button>
        </div>
      </div>
    </div>
  );
}

interface NewColumnProps {
  taken: string[];
  reason: string | undefined;
  onAdd(name: string): void;
}

function NewColumn({ taken, reason, onAdd }: NewColumnProps): ReactNode {
  const [typed, setTyped] = useState("");
  const name = typed.trim();
  const clash = findColumn(taken, name) >= 0 ? "There is already a column of this name." : undefined;

  function submit(): void {
    onAdd(name);
    setTyped("");
  }

  return (
    <Form onSubmit={submit} className="flex-row gap-2">
      <Input
        aria-label="Name of a new column"
        placeholder="Column name"
        maxLength={LIMITS.nameLength}
        disabled={Boolean(reason)}
        value={typed}
        onValue={setTyped}
        className="w-48"
      />
      <Button type="submit" icon={Plus} disabled={name === ""} disabledReason={reason ?? clash}>
        Add column
      </Button>
    </Form>
  );
}

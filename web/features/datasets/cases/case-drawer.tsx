import { Link, useNavigate } from "@tanstack/react-router";
import { Trash2 } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import type { Case } from "../../../../src/core/contracts/case.ts";
import { useAction } from "../../../api/action.ts";
import { useApi } from "../../../api/queries.ts";
import { useUrlState } from "../../../app/url-state.ts";
import { Form } from "../../../components/forms/form.tsx";
import { useUnsavedEdits } from "../../../components/forms/unsaved-edits.ts";
import { Drawer } from "../../../components/overlays/drawer.tsx";
import { Button } from "../../../components/ui/button.tsx";
import { CopyButton } from "../../../components/ui/copy-button.tsx";
import { Loaded } from "../../../components/ui/states.tsx";
import { DATASET, type DatasetView } from "../dataset-view.ts";
import { confirmRemoval, saveEdit } from "../edit.ts";
import { CellField } from "./cell-field.tsx";
import { type Draft, draftOf, editableColumns, valueOfDraft } from "./drafts.ts";

/** Edits the case of this id or, given none, writes a new one. */
export function CaseDrawer({ view, caseId }: { view: DatasetView; caseId: string | undefined }): ReactNode {
  const [, setUrl] = useUrlState();
  const header = (
    <>
      <h2 className="truncate font-semibold text-base">{caseId ?? "New case"}</h2>
      {caseId !== undefined && <CopyButton text={caseId} label="Copy the id" />}
    </>
  );
  return (
    <Drawer label="Case" header={header} onClose={() => setUrl({ case: undefined, add: undefined })}>
      {caseId === undefined ? <CaseForm view={view} /> : <SavedCase key={caseId} {...{ view, caseId }} />}
    </Drawer>
  );
}

function SavedCase({ view, caseId }: { view: DatasetView; caseId: string }): ReactNode {
  const { params, version } = view;
  const saved = useApi(`${DATASET}/cases/{case}`, { params: { ...params, case: caseId }, query: { version } });
  return <Loaded query={saved}>{(item) => <CaseForm view={view} item={item} />}</Loaded>;
}

/** Sends only the values that were changed, so that it cannot undo what a colleague saved meanwhile. */
function CaseForm({ view, item }: { view: DatasetView; item?: Case }): ReactNode {
  const { params, contents, readOnlyReason } = view;
  const navigate = useNavigate();
  const form = useId();
  const [drafts, setDrafts] = useState<ReadonlyMap<string, Draft>>(new Map());
  const cells = editableColumns(contents, item, !readOnlyReason).map((column) => {
    const saved = draftOf(column, item && column.valueIn(item));
    const draft = drafts.get(column.name) ?? saved;
    return { column, draft, isChanged: draft !== saved && JSON.stringify(draft) !== JSON.stringify(saved) };
  });
  const changed = cells.filter(({ isChanged }) => isChanged);
  const trace = item?.variables.trace_id;
  const hasFileColumn = contents.columns.some(({ type }) => type === "file");
  useUnsavedEdits(changed.length > 0, ["case", "add", "tab", "version"]);

  const show = (id?: string): Promise<void> =>
    navigate({ to: ".", search: (old) => ({ ...old, case: id, add: undefined }), replace: true, ignoreBlocker: true });
  const save = useAction(
    async () => {
      const values = Object.fromEntries(changed.map(({ column, draft }) => [column.name, valueOfDraft(column, draft)]));
      const offered = changed.filter(({ column }) => column.type === "file" && !hasFileColumn);
      const add_columns = offered.map(({ column }) => column.name);
      const types = Object.fromEntries(add_columns.map((name) => [name, "file" as const]));
      await saveEdit(params, {
        ...(item ? { update: [{ id: item.id, values }] } : { add: [values] }),
        add_columns,
        types,
      });
      return item && (String(values.id ?? "").trim() || item.id);
    },
    { inlineError: true, onDone: show },
  );
  const remove = useAction((id: string) => saveEdit(params, { remove: [id] }), { onDone: () => show() });
  const submit = (): void => save.mutate(undefined, { onSuccess: () => setDrafts(new Map()) });

  return (
    <>
      <div className="relative min-h-0 grow overflow-y-auto border-t p-5">
        {typeof trace === "string" && trace !== "" && (
          <Link to="/projects/$project/traces" params={params} search={{ trace }} className="link mb-4 block w-fit">
            Open the trace that this case came from
          </Link>
        )}
        <Form id={form} error={save.error} onSubmit={submit}>
          {cells.map(({ column, draft }) => (
            <CellField
              key={column.name}
              {...{ column, draft, params }}
              readOnly={Boolean(readOnlyReason) || save.isPending}
              onDraft={(next) => setDrafts((old) => new Map(old).set(column.name, next))}
            />
          ))}
        </Form>
      </div>
      <div className="flex shrink-0 items-center justify-end gap-2 border-t bg-subtle px-5 py-3">
        {item && (
          <Button
            variant="ghost"
            icon={Trash2}
            disabledReason={readOnlyReason}
            loading={remove.isPending}
            onClick={async () => (await confirmRemoval(view, 1)) && remove.mutate(item.id)}
            className="mr-auto"
          >
            Delete case
          </Button>
        )}
        {item && changed.length > 0 && <Button onClick={() => setDrafts(new Map())}>Revert</Button>}
        <Button
          type="submit"
          form={form}
          variant="primary"
          disabledReason={readOnlyReason}
          disabled={changed.length === 0}
          loading={save.isPending}
        >
          Save case
        </Button>
      </div>
    </>
  );
}

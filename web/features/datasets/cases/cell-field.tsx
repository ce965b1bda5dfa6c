import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import type { CaseColumn } from "../../../../src/core/datasets/columns/case-columns.ts";
import type { Field as KnownField } from "../../../../src/core/datasets/columns/columns.ts";
import { Field } from "../../../components/forms/form.tsx";
import { Input, Select, Textarea } from "../../../components/forms/input.tsx";
import { Button, IconButton } from "../../../components/ui/button.tsx";
import { keyed } from "../../../components/ui/keyed.ts";
import type { DatasetView } from "../dataset-view.ts";
import { labelOf } from "../labels.ts";
import { DocumentList } from "./document-list.tsx";
import type { Draft } from "./drafts.ts";

const HINTS: Partial<Record<KnownField | Draft["kind"], string>> = {
  id: "Runs are compared case by case, by this id.",
  critical: "When a critical case fails, so does the run.",
  names: "Separate them with commas.",
  json: "JSON. Anything else is kept as text.",
};
const ITEM_NOUNS: Partial<Record<KnownField, string>> = {
  retrieval_context: "passage",
  expected_sources: "source",
  turns: "turn",
  expected_output: "answer",
};
const BOOLEANS = [
  { value: "", label: "Not set" },
  { value: "true", label: "True" },
  { value: "false", label: "False" },
];

interface CellFieldProps {
  column: CaseColumn;
  draft: Draft;
  params: DatasetView["params"];
  readOnly: boolean;
  onDraft(draft: Draft): void;
}

export function CellField({ column, draft, params, readOnly, onDraft }: CellFieldProps): ReactNode {
  const { field } = column;
  const label = labelOf(column);
  if (draft.kind === "documents" || draft.kind === "items") {
    return (
      <fieldset className="flex min-w-0 flex-col gap-1.5">
        <legend className="wrap-anywhere mb-1.5 font-medium">{label}</legend>
        {draft.kind === "documents" ? (
          <DocumentList
            {...{ params, readOnly }}
            documents={draft.documents}
            onDocuments={(documents) => onDraft({ ...draft, documents })}
          />
        ) : (
          <ItemList
            noun={(field && ITEM_NOUNS[field]) ?? "item"}
            items={draft.items}
            readOnly={readOnly}
            onItems={(items) => onDraft({ ...draft, items })}
          />
        )}
        {field === "expected_output" && (
          <p className="text-faint text-xs">
            Any one is right. In a conversation of as many turns, each is for its turn.
          </p>
        )}
      </fieldset>
    );
  }
  const { kind } = draft;
  const control = { value: draft.text, onValue: (text: string) => onDraft({ kind, text }) };
  const addAnswer = field === "expected_output" && !readOnly && draft.text.trim() !== "" && (
    <button
      type="button"
      className="text-accent hover:underline"
      onClick={() => onDraft({ kind: "items", items: [draft.text, ""] })}
    >
      Add another answer
    </button>
  );
  return (
    <Field label={label} aside={addAnswer} hint={readOnly ? undefined : ((field && HINTS[field]) ?? HINTS[kind])}>
      {kind === "boolean" && <Select {...control} options={BOOLEANS} disabled={readOnly} className="w-36" />}
      {(kind === "line" || kind === "names") && <Input {...control} readOnly={readOnly} />}
      {(kind === "text" || kind === "json") && (
        <Textarea {...control} dir="auto" readOnly={readOnly} mono={kind === "json"} rows={field ? 3 : 1} />
      )}
    </Field>
  );
}

interface ItemListProps {
  noun: string;
  items: string[];
  readOnly: boolean;
  onItems(items: string[]): void;
}

function ItemList({ noun, items, readOnly, onItems }: ItemListProps): ReactNode {
  return (
    <>
      {keyed(items).map(([index, item]) => (
        <div key={index} className="flex items-start gap-1.5">
          <span className="w-4 shrink-0 pt-2 text-faint text-xs tabular-nums">{index + 1}</span>
          <Textarea
            aria-label={`${noun} ${index + 1}`}
            dir="auto"
            rows={1}
            readOnly={readOnly}
            value={item}
            onValue={(text) => onItems(items.with(index, text))}
          />
          {!readOnly && (
            <IconButton
              icon={X}
              label={`Remove ${noun} ${index + 1}`}
              onClick={() => onItems(items.toSpliced(index, 1))}
            />
          )}
        </div>
      ))}
      {readOnly ? (
        items.length === 0 && <p className="text-faint">None</p>
      ) : (
        <Button size="sm" icon={Plus} onClick={() => onItems([...items, ""])} className="self-start">
          Add {noun}
        </Button>
      )}
    </>
  );
}

import { lazy, type ReactNode, Suspense } from "react";
import type { Case } from "../../../src/core/contracts/case.ts";
import { PREVIEW_SEPARATOR } from "../../../src/core/datasets/columns/case-columns.ts";
import { shownInput } from "../../../src/core/datasets/shown-input.ts";
import { counted } from "../../../src/core/text.ts";
import { FileDrop } from "../../components/forms/file-drop.tsx";
import { Field } from "../../components/forms/form.tsx";
import { Select, Textarea } from "../../components/forms/input.tsx";
import { Segmented } from "../../components/forms/segmented.tsx";
import { type Column, Table } from "../../components/tables/table.tsx";
import { Notice } from "../../components/ui/notice.tsx";
import type { QuestionsState } from "./use-questions.ts";

const SHOWN_CASES = 5;
const TYPED_COLUMNS = ["input", "expected_output"];
const SOURCES = [
  { value: "typed", label: "Type or paste" },
  { value: "file", label: "Upload a file" },
] as const;
const NamedDocuments = lazy(async () => ({
  default: (await import("../datasets/import/named-documents.tsx")).NamedDocuments,
}));

const COLUMNS: Column<Case>[] = [
  { header: "Question", cell: (item) => item.turns?.join(PREVIEW_SEPARATOR) ?? shownInput(item) },
  {
    header: "Expected answer",
    cell: ({ expected_output }) => <span className="text-muted">{expected_output ?? "–"}</span>,
  },
];

export function QuestionsStep({ state, fileColumns }: { state: QuestionsState; fileColumns: string[] }): ReactNode {
  const { draft, change, typed, preview, problem } = state;
  const hasOwnNames = draft.source === "file" || preview?.columns.some(({ name }) => !TYPED_COLUMNS.includes(name));
  return (
    <>
      <Segmented
        label="Source of the questions"
        value={draft.source}
        options={SOURCES}
        onValue={(source) => change({ source, columns: {} })}
      />
      {fileColumns.length > 0 && !preview?.documents.length && (
        <p className="text-muted">
          To send other documents than the test's, upload a table that names them in a column “{fileColumns[0]}”. Add a
          column for each field of the answer that you want checked.
        </p>
      )}
      {draft.source === "typed" ? (
        <Field
          label="Questions"
          error={problem}
          // The font would draw => as an arrow that nobody can type.
          className="[font-variant-ligatures:none]"
          aside={preview && !problem && <span className="text-muted">{counted(preview.case_count, "question")}</span>}
          hint="One on each line, alone or as question => expected answer. Or paste columns from a spreadsheet."
        >
          <Textarea
            rows={4}
            value={typed}
            onValue={(text) =>
              change({ typed: text, columns: firstLine(text) === firstLine(typed) ? draft.columns : {} })
            }
            className="max-h-56 [font-variant-ligatures:none]"
          />
        </Field>
      ) : (
        <UploadFields state={state} />
      )}
      {hasOwnNames && <ColumnFields state={state} />}
      {preview && preview.documents.length > 0 && (
        <Suspense>
          <NamedDocuments
            names={preview.documents}
            attached={draft.documents}
            onAttached={(documents) => change({ documents })}
          />
        </Suspense>
      )}
      {!problem &&
        preview?.warnings.map((warning) => (
          <Notice key={warning} tone="warn">
            {warning}
          </Notice>
        ))}
      {preview && !problem && (draft.source === "file" || draft.typed !== undefined) && (
        <Table
          label="First questions"
          columns={COLUMNS}
          rows={preview.cases.slice(0, SHOWN_CASES)}
          rowKey={({ id }) => id}
          shortcuts={false}
        />
      )}
    </>
  );
}

function UploadFields({ state: { draft, change, preview, problem } }: { state: QuestionsState }): ReactNode {
  const { upload } = draft;
  return (
    <>
      <FileDrop
        label={upload?.file.name ?? "Drop a file, or click to choose one"}
        hint={
          preview && !problem
            ? counted(preview.case_count, "question")
            : "CSV, TSV, XLSX, JSON, JSON Lines, or a .txt with one question on each line"
        }
        onFiles={([file]) => change({ upload: { file, id: String(performance.now()) }, columns: {} })}
        className={upload && "py-3"}
      />
      {problem && <Notice tone="warn">{problem}</Notice>}
    </>
  );
}

function ColumnFields({ state: { draft, change, preview } }: { state: QuestionsState }): ReactNode {
  const { columns } = draft;
  const options = (preview?.columns ?? []).map(({ name }) => ({ value: name, label: name }));
  const bind = (field: string) => (theirs: string) => change({ columns: { ...columns, [field]: theirs } });
  const bound = (field: string): string => columns[field] ?? preview?.mapping[field] ?? "";
  if (options.length === 0) return null;
  return (
    <div className="grid @xl:grid-cols-2 gap-4">
      <Field label="Column of questions">
        <Select
          placeholder={preview?.documents.length ? "None" : "Choose"}
          value={bound("input")}
          options={options}
          onValue={bind("input")}
        />
      </Field>
      <Field label="Column of expected answers">
        <Select
          value={bound("expected_output")}
          options={[{ value: "", label: "None" }, ...options]}
          onValue={bind("expected_output")}
        />
      </Field>
    </div>
  );
}

function firstLine(text: string): string | undefined {
  return text.split("\n", 1)[0];
}

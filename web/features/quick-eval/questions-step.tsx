import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { Case } from "../../../src/core/contracts/case.ts";
import type { ColumnMapping, DatasetPreview } from "../../../src/core/contracts/dataset.ts";
import { asText } from "../../../src/core/json.ts";
import { fileQuestions, type Questions, questionsProblem, typedQuestions } from "../../../src/core/quick/questions.ts";
import { api } from "../../api/api.ts";
import { useProject } from "../../app/project.ts";
import { FileDrop } from "../../components/file-drop.tsx";
import { Field } from "../../components/form.tsx";
import { Select, Textarea } from "../../components/input.tsx";
import { Notice } from "../../components/notice.tsx";
import { Segmented } from "../../components/segmented.tsx";
import { useSettled } from "../../components/settled.ts";
import { type Column, Table } from "../../components/table.tsx";
import { plural } from "../../text/numbers.ts";

const PAUSE_MS = 250;
const SHOWN_CASES = 5;
const SOURCES = [
  { value: "typed", label: "Type or paste" },
  { value: "file", label: "Upload a file" },
] as const;
const COLUMNS: Column<Case>[] = [
  { header: "Question", cell: ({ input }) => asText(input) },
  {
    header: "Expected answer",
    cell: ({ expected_output }) => <span className="text-muted">{expected_output ?? "–"}</span>,
  },
];

interface Draft {
  source: "typed" | "file";
  /** Until the user types, the command's own question. */
  typed?: string;
  /** The same file, corrected and chosen again, has another id. */
  upload?: { file: File; id: string };
  columns: ColumnMapping;
}

interface QuestionsState {
  draft: Draft;
  change(changes: Partial<Draft>): void;
  typed: string;
  preview: DatasetPreview | undefined;
  problem: string | undefined;
  /** Only once the server has read them as they are now, and found no problem. */
  questions: Questions | undefined;
}

/** `captured` is undefined until the request has been tested. */
export function useQuestions(captured: string | undefined): QuestionsState {
  const { params } = useProject();
  const [draft, setDraft] = useState<Draft>({ source: "typed", columns: {} });
  const { source, upload, columns } = draft;
  const typed = draft.typed ?? captured?.replace(/\s+/g, " ") ?? "";
  const settled = useSettled(typed, PAUSE_MS);
  const isGiven = source === "file" ? upload !== undefined : settled.trim() !== "";
  const { data, error, isPlaceholderData } = useQuery({
    queryKey: ["quick questions", params, source === "file" ? [upload?.id, columns] : settled],
    queryFn: async ({ signal }) => {
      const questions =
        source === "file" && upload
          ? await fileQuestions(upload.file.name, upload.file, columns)
          : typedQuestions(settled);
      const preview = await api.post("/projects/{project}/datasets/preview", { params, signal, ...questions });
      return { questions, preview };
    },
    enabled: isGiven,
    placeholderData: keepPreviousData,
    staleTime: "static",
    gcTime: 0,
  });
  const read = isGiven ? data : undefined;
  const problem = error?.message ?? (read && questionsProblem(read.preview));
  const isCurrent = !isPlaceholderData && (source === "file" || settled === typed);
  return {
    draft,
    change: (changes) => setDraft({ ...draft, ...changes }),
    typed,
    preview: read?.preview,
    problem,
    questions: isCurrent && !problem ? read?.questions : undefined,
  };
}

export function QuestionsStep({ state }: { state: QuestionsState }): ReactNode {
  const { draft, change, typed, preview, problem } = state;
  const hasMoreToShow = draft.source === "file" || preview?.mapping.expected_output !== undefined;
  return (
    <>
      <Segmented
        label="Source of the questions"
        value={draft.source}
        options={SOURCES}
        onValue={(source) => change({ source })}
      />
      {draft.source === "typed" ? (
        <Field
          label="Questions"
          error={problem}
          // The font would draw => as an arrow that nobody can type.
          className="[font-variant-ligatures:none]"
          aside={preview && !problem && <span className="text-muted">{plural(preview.case_count, "question")}</span>}
          hint="One on each line, alone or as question => expected answer. Or paste two columns from a spreadsheet."
        >
          <Textarea
            rows={4}
            value={typed}
            onValue={(text) => change({ typed: text })}
            className="max-h-56 [font-variant-ligatures:none]"
          />
        </Field>
      ) : (
        <UploadFields state={state} />
      )}
      {!problem &&
        preview?.warnings.map((warning) => (
          <Notice key={warning} tone="warn">
            {warning}
          </Notice>
        ))}
      {preview && !problem && hasMoreToShow && (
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
  const { upload, columns } = draft;
  const options = (preview?.columns ?? []).map(({ name }) => ({ value: name, label: name }));
  const bind = (field: string) => (theirs: string) => change({ columns: { ...columns, [field]: theirs } });
  const bound = (field: string): string => columns[field] ?? preview?.mapping[field] ?? "";
  return (
    <>
      <FileDrop
        label={upload?.file.name ?? "Drop a file, or click to choose one"}
        hint={
          preview && !problem
            ? plural(preview.case_count, "question")
            : "CSV, TSV, XLSX, JSON, JSON Lines, or a .txt with one question on each line"
        }
        onFiles={([file]) => change({ upload: { file, id: String(performance.now()) }, columns: {} })}
        className={upload && "py-3"}
      />
      {problem && <Notice tone="warn">{problem}</Notice>}
      {options.length > 0 && (
        <div className="grid @xl:grid-cols-2 gap-4">
          <Field label="Column of questions">
            <Select placeholder="Choose" value={bound("input")} options={options} onValue={bind("input")} />
          </Field>
          <Field label="Column of expected answers">
            <Select
              value={bound("expected_output")}
              options={[{ value: "", label: "None" }, ...options]}
              onValue={bind("expected_output")}
            />
          </Field>
        </div>
      )}
    </>
  );
}

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { ColumnMapping, DatasetPreview } from "../../../src/core/contracts/dataset.ts";
import {
  fileQuestions,
  previewQuestions,
  type Questions,
  questionsProblem,
  typedQuestions,
  withColumns,
} from "../../../src/core/quick/questions.ts";
import { api } from "../../api/api.ts";
import { useProject } from "../../app/project.ts";
import { useSettled } from "../../components/ui/settled.ts";

const PAUSE_MS = 250;

interface Draft {
  source: "typed" | "file";
  /** Until the user types, the command's own question. */
  typed?: string;
  /** The same file, corrected and chosen again, has another id. */
  upload?: { file: File; id: string };
  columns: ColumnMapping;
  /** By the names that the questions give them. */
  documents: ReadonlyMap<string, File>;
}

export interface QuestionsState {
  draft: Draft;
  change(changes: Partial<Draft>): void;
  typed: string;
  preview: DatasetPreview | undefined;
  problem: string | undefined;
  /** Only once the server has read them as they are now, and found no problem. */
  questions: Questions | undefined;
}

/** `captured` is undefined until the request has been tested. */
export function useQuestions(captured: string | undefined, fileColumns: string[]): QuestionsState {
  const { params } = useProject();
  const [draft, setDraft] = useState<Draft>({ source: "typed", columns: {}, documents: new Map() });
  const { source, upload, columns } = draft;
  const typed = draft.typed ?? captured?.replace(/\s+/g, " ") ?? "";
  const settled = useSettled(typed, PAUSE_MS);
  const isGiven = source === "file" ? upload !== undefined : settled.trim() !== "";
  const { data, error, isPlaceholderData } = useQuery({
    queryKey: ["quick questions", params, source, source === "file" ? upload?.id : settled, columns, fileColumns],
    queryFn: async ({ signal }) => {
      const questions =
        source === "file" && upload ? await fileQuestions(upload.file.name, upload.file) : typedQuestions(settled);
      return previewQuestions(
        withColumns(questions, columns),
        (given) => api.post("/projects/{project}/datasets/preview", { params, signal, ...given }),
        fileColumns,
      );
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

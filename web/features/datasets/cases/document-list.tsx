import { FileText, X } from "lucide-react";
import type { ReactNode } from "react";
import type { DocumentRef } from "../../../../src/core/contracts/case.ts";
import { formatMegabytes, LIMITS } from "../../../../src/core/limits.ts";
import { useAction } from "../../../api/action.ts";
import { api } from "../../../api/api.ts";
import { FileDrop } from "../../../components/forms/file-drop.tsx";
import { IconButton } from "../../../components/ui/button.tsx";
import { keyed } from "../../../components/ui/keyed.ts";
import { formatBytes } from "../../../text/numbers.ts";
import type { DatasetView } from "../dataset-view.ts";
import { uploadDocuments } from "../edit.ts";

interface DocumentListProps {
  params: DatasetView["params"];
  documents: DocumentRef[];
  readOnly: boolean;
  onDocuments(documents: DocumentRef[]): void;
}

export function DocumentList({ params, documents, readOnly, onDocuments }: DocumentListProps): ReactNode {
  const upload = useAction((files: File[]) => uploadDocuments(params, files), {
    onDone: (added) =>
      onDocuments([...documents, ...added.filter(({ id }) => !documents.some((old) => old.id === id))]),
  });
  return (
    <>
      {keyed(documents).map(([index, { id, name, size }]) => (
        <div key={index} className="flex h-9 items-center gap-2 rounded-md border bg-subtle pr-1 pl-2.5">
          <FileText className="text-muted" />
          <a
            download
            href={api.url("/projects/{project}/documents/{document}", { params: { ...params, document: id } })}
            className="link truncate"
          >
            {name}
          </a>
          <span className="mr-1.5 ml-auto shrink-0 text-faint text-xs tabular-nums">{formatBytes(size)}</span>
          {!readOnly && (
            <IconButton
              size="sm"
              icon={X}
              label={`Remove ${name}`}
              onClick={() => onDocuments(documents.toSpliced(index, 1))}
            />
          )}
        </div>
      ))}
      {readOnly ? (
        documents.length === 0 && <p className="text-faint">None</p>
      ) : (
        <FileDrop
          label={upload.isPending ? "Uploading…" : "Attach documents"}
          hint={`Up to ${formatMegabytes(LIMITS.documentBytes)} each. A connector sends them as files in a form.`}
          multiple
          disabled={upload.isPending}
          onFiles={upload.mutate}
          className="py-4"
        />
      )}
    </>
  );
}

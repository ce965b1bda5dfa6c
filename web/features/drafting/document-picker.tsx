import { FileText, X } from "lucide-react";
import { type Dispatch, type ReactNode, type SetStateAction, useState } from "react";
import type { SourceDocument } from "../../../src/core/contracts/drafting.ts";
import { DOCUMENT_EXTENSIONS, readDocument } from "../../../src/core/drafting/read/read-document.ts";
import { messageOf } from "../../../src/core/errors.ts";
import { formatMegabytes, LIMITS } from "../../../src/core/limits.ts";
import { counted } from "../../../src/core/text.ts";
import { FileDrop } from "../../components/forms/file-drop.tsx";
import { IconButton } from "../../components/ui/button.tsx";
import { Notice } from "../../components/ui/notice.tsx";

interface DocumentPickerProps {
  documents: SourceDocument[];
  onDocuments: Dispatch<SetStateAction<SourceDocument[]>>;
}

export function DocumentPicker({ documents, onDocuments }: DocumentPickerProps): ReactNode {
  const [reading, setReading] = useState<string>();
  const [problems, setProblems] = useState<string[]>([]);

  async function add(files: File[]): Promise<void> {
    const found = new Set<string>();
    for (const file of files) {
      setReading(file.name);
      try {
        const read = await readDocument(file.name, file);
        onDocuments((earlier) => withDocument(earlier, read));
      } catch (error) {
        found.add(messageOf(error));
      }
    }
    setReading(undefined);
    setProblems([...found]);
  }

  return (
    <div className="flex flex-col gap-2">
      <FileDrop
        multiple
        label={reading ? `Reading ${reading}…` : "Drop documents here, or choose them"}
        hint={`Text, Markdown, HTML or PDF, up to ${formatMegabytes(LIMITS.documentBytes)} each`}
        accept={DOCUMENT_EXTENSIONS.map((extension) => `.${extension}`).join()}
        disabled={reading !== undefined}
        onFiles={add}
      />
      {problems.map((problem) => (
        <Notice key={problem} tone="fail">
          {problem}
        </Notice>
      ))}
      {documents.length > 0 && (
        <ul aria-label="Documents" className="max-h-64 divide-y overflow-y-auto rounded-lg border">
          {documents.map(({ name, text }) => (
            <li key={name} className="flex items-center gap-2 py-1 pr-1 pl-3">
              <FileText className="text-muted" />
              <span className="grow truncate">{name}</span>
              <span className="shrink-0 text-faint text-xs">{counted(text.length, "character")}</span>
              <IconButton
                size="sm"
                icon={X}
                label={`Remove ${name}`}
                onClick={() => onDocuments((earlier) => earlier.filter((each) => each.name !== name))}
              />
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

/** Two folders may each have an index.md, so a name that is taken is numbered. */
function withDocument(documents: SourceDocument[], { name, text }: SourceDocument): SourceDocument[] {
  if (documents.some((each) => each.name === name && each.text === text)) return documents;
  const names = new Set(documents.map((each) => each.name));
  let free = name;
  for (let copy = 2; names.has(free); copy += 1) free = `${name} (${copy})`;
  return [...documents, { name: free, text }];
}

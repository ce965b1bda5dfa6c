import type { ReactNode } from "react";
import { formatMegabytes, LIMITS } from "../../../../src/core/limits.ts";
import { FileDrop } from "../../../components/forms/file-drop.tsx";
import { useRoleReason } from "../../../components/ui/role.ts";

const FORMATS = `CSV, TSV, JSON or JSON Lines up to ${formatMegabytes(LIMITS.datasetBytes)}, or Excel up to ${formatMegabytes(LIMITS.spreadsheetBytes)}`;

export function CaseFileDrop({ onFile, className }: { onFile(file: File): void; className?: string }): ReactNode {
  const reason = useRoleReason("member");
  return (
    <FileDrop
      label="Drop a file of cases, or choose one"
      hint={reason ?? FORMATS}
      accept=".csv,.tsv,.tab,.txt,.xlsx,.json,.jsonl,.ndjson"
      disabled={Boolean(reason)}
      onFiles={([file]) => onFile(file)}
      className={className}
    />
  );
}

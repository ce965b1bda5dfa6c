import { Paperclip, X } from "lucide-react";
import type { ReactNode } from "react";
import type { SampleCall } from "../../../../src/core/contracts/connector-test.ts";
import type { Dataset } from "../../../../src/core/contracts/dataset.ts";
import { TEST_DOCUMENTS } from "../../../../src/core/quick/test-documents.ts";
import { useAction } from "../../../api/action.ts";
import { api } from "../../../api/api.ts";
import { useApiList } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { FileDrop } from "../../../components/forms/file-drop.tsx";
import { Field } from "../../../components/forms/form.tsx";
import { Select } from "../../../components/forms/input.tsx";
import { IconButton } from "../../../components/ui/button.tsx";
import { Chip } from "../../../components/ui/chip.tsx";
import { keyed } from "../../../components/ui/keyed.ts";
import { useRoleReason } from "../../../components/ui/role.ts";
import { formatBytes } from "../../../text/numbers.ts";
import { uploadDocuments } from "../../datasets/edit.ts";

type Files = SampleCall["files"];

const CASES_SEARCHED = 100;

interface SampleDocumentsProps {
  columns: string[];
  value: Files;
  onValue(files: Files): void;
}

export function SampleDocuments({ columns, value: files, onValue }: SampleDocumentsProps): ReactNode {
  const { params } = useProject();
  const datasets = useApiList("/projects/{project}/datasets", { params });
  const isViewer = Boolean(useRoleReason("member"));
  const documentsIn = (given: Files = {}): Files[string] =>
    Object.entries(given).flatMap(([column, documents]) => (columns.includes(column) ? documents : []));
  const wanted = `a file column named ${columns.join(" or ")}`;

  async function firstDocuments(dataset: string): Promise<Files> {
    const { items } = await api.get("/projects/{project}/datasets/{dataset}/cases", {
      params: { ...params, dataset },
      query: { limit: CASES_SEARCHED },
    });
    const found = items.find((item) => documentsIn(item.files).length > 0)?.files;
    if (!found) throw new Error(`None of that dataset's first ${CASES_SEARCHED} cases has a document in ${wanted}.`);
    return found;
  }
  const attach = useAction(firstDocuments, { inlineError: true, onDone: onValue });

  async function keep({ column, dropped }: { column: string; dropped: File[] }): Promise<Files> {
    const { id } =
      datasets.data?.find(({ name }) => name.toLowerCase() === TEST_DOCUMENTS.name.toLowerCase()) ??
      (await api.post("/projects/{project}/datasets", { params, body: TEST_DOCUMENTS }));
    return { ...files, [column]: await uploadDocuments({ ...params, dataset: id }, dropped) };
  }
  const upload = useAction(keep, { onDone: onValue });

  const options = (datasets.data ?? []).filter(hasDocuments).map(({ id, name }) => ({ value: id, label: name }));
  return (
    <>
      {columns.map((column) => {
        const attached = Object.hasOwn(files, column) ? (files[column] ?? []) : [];
        return attached.length > 0 ? (
          <div key={column} className="flex flex-wrap items-center gap-1.5">
            <span className="mr-1 font-medium">{column}</span>
            {keyed(attached).map(([position, { name, size }]) => (
              <Chip key={position} icon={Paperclip}>
                {name} · {formatBytes(size)}
              </Chip>
            ))}
            <IconButton
              size="sm"
              icon={X}
              label={`Detach the documents of ${column}`}
              onClick={() => onValue({ ...files, [column]: [] })}
            />
          </div>
        ) : (
          <FileDrop
            key={column}
            label={upload.isPending ? "Uploading…" : `Drop documents for ${column}, or click to choose`}
            hint={`They are kept in the dataset “${TEST_DOCUMENTS.name}”. Without any, this field is not sent.`}
            multiple
            disabled={upload.isPending || !datasets.data || isViewer}
            onFiles={(dropped) => upload.mutate({ column, dropped })}
            className="py-3"
          />
        );
      })}
      {options.length > 0 && documentsIn(files).length === 0 && (
        <Field label="Or send a case's documents" error={attach.error?.message}>
          <Select
            placeholder="Choose a dataset"
            value=""
            options={options}
            onValue={(dataset) => attach.mutate(dataset)}
          />
        </Field>
      )}
    </>
  );
}

function hasDocuments({ columns }: Dataset): boolean {
  return columns.some(({ type, filled }) => type === "file" && filled > 0);
}

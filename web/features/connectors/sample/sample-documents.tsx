import { Link } from "@tanstack/react-router";
import { Paperclip, X } from "lucide-react";
import type { ReactNode } from "react";
import type { SampleCall } from "../../../../src/core/contracts/connector-test.ts";
import type { Dataset } from "../../../../src/core/contracts/dataset.ts";
import { useAction } from "../../../api/action.ts";
import { api } from "../../../api/api.ts";
import { useApiList } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { IconButton } from "../../../components/button.tsx";
import { Chip } from "../../../components/chip.tsx";
import { Field } from "../../../components/form.tsx";
import { Select } from "../../../components/input.tsx";
import { keyed } from "../../../components/keyed.ts";
import { formatBytes } from "../../../text/numbers.ts";

type Files = SampleCall["files"];

const CASES_SEARCHED = 100;

interface SampleDocumentsProps {
  columns: string[];
  value: Files;
  onValue(files: Files): void;
}

/** Documents are stored with their dataset, so a test borrows those of a case. */
export function SampleDocuments({ columns, value: files, onValue }: SampleDocumentsProps): ReactNode {
  const { params } = useProject();
  const datasets = useApiList("/projects/{project}/datasets", { params });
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

  const attached = documentsIn(files);
  const options = (datasets.data ?? []).filter(hasDocuments).map(({ id, name }) => ({ value: id, label: name }));
  const hint =
    options.length > 0 ? (
      "Sends those of the dataset's first case. Without any, the test skips the file fields."
    ) : (
      <>
        To send some,{" "}
        <Link to="/projects/$project/datasets" params={params} className="link">
          add a dataset
        </Link>{" "}
        with {wanted}. Until then, the test skips the file fields.
      </>
    );
  return (
    <Field label="Documents" optional hint={attached.length === 0 && hint} error={attach.error?.message}>
      {attached.length > 0 ? (
        <div className="flex flex-wrap items-center gap-1.5">
          {keyed(attached).map(([position, { name, size }]) => (
            <Chip key={position} icon={Paperclip}>
              {name} · {formatBytes(size)}
            </Chip>
          ))}
          <IconButton size="sm" icon={X} label="Detach the documents" onClick={() => onValue({})} />
        </div>
      ) : (
        <Select
          placeholder={options.length > 0 ? "Attach from a dataset…" : "No dataset has documents"}
          disabled={options.length === 0}
          value=""
          options={options}
          onValue={(dataset) => attach.mutate(dataset)}
        />
      )}
    </Field>
  );
}

function hasDocuments({ columns }: Dataset): boolean {
  return columns.some(({ type, filled }) => type === "file" && filled > 0);
}

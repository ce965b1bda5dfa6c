import { useNavigate } from "@tanstack/react-router";
import { FileSpreadsheet } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import type { Dataset } from "../../../../src/core/contracts/dataset.ts";
import { LIMITS } from "../../../../src/core/limits.ts";
import { counted } from "../../../../src/core/text.ts";
import { useAction } from "../../../api/action.ts";
import { useProject } from "../../../app/project.ts";
import { Field, Form } from "../../../components/forms/form.tsx";
import { Input } from "../../../components/forms/input.tsx";
import { Sheet, SheetCancel } from "../../../components/overlays/sheet.tsx";
import { Button } from "../../../components/ui/button.tsx";
import { Notice } from "../../../components/ui/notice.tsx";
import { LoadingState } from "../../../components/ui/states.tsx";
import { formatBytes } from "../../../text/numbers.ts";
import { type ColumnChoices, withType } from "../columns/column-choices.ts";
import { announce } from "../edit.ts";
import { FORMAT_LABELS } from "../labels.ts";
import { CaseFileDrop } from "./case-file-drop.tsx";
import { importDataset, importVersion } from "./file-import.ts";
import { FileColumns, FirstCases } from "./file-sections.tsx";
import { NamedDocuments } from "./named-documents.tsx";
import { type FilePreview, type Reading, usePreviews } from "./preview.ts";
import { ReadingOptions } from "./reading-options.tsx";

interface ImportSheetProps {
  /** The dataset that gets a new version. Without one, the file becomes a new dataset. */
  dataset?: Dataset;
  file: File | undefined;
  onClose(): void;
}

function wordsFor(dataset: Dataset | undefined): { title: string; description?: string } {
  if (!dataset?.version) return { title: "Import cases" };
  const description = `The file replaces all cases, as version ${dataset.version + 1}. Earlier versions stay.`;
  return { title: `Import into ${dataset.name}`, description };
}

export function ImportSheet({ dataset, file: dropped, onClose }: ImportSheetProps): ReactNode {
  const [file, setFile] = useState(dropped);
  if (file) return <FileSheet {...{ dataset, file, onClose }} onOtherFile={() => setFile(undefined)} />;
  return (
    <Sheet size="lg" {...wordsFor(dataset)} onClose={onClose} footer={<SheetCancel />}>
      <CaseFileDrop onFile={setFile} className="py-20" />
      <p className="mt-4 text-muted">
        Give each case a row, and each column a name in the first row. You will see a preview and choose which column is
        the input before anything is saved.
      </p>
    </Sheet>
  );
}

function FileSheet(props: ImportSheetProps & { file: File; onOtherFile(): void }): ReactNode {
  const { dataset, file, onClose, onOtherFile } = props;
  const { params } = useProject();
  const navigate = useNavigate();
  const form = useId();
  const [name, setName] = useState(file.name.replace(/\.\w+$/, "").slice(0, LIMITS.nameLength));
  const [reading, setReading] = useState<Reading>({});
  const [ownChoices, setChoices] = useState<ColumnChoices>();
  const [attached, setAttached] = useState<ReadonlyMap<string, File>>(new Map());
  const { plain, chosen, choices } = usePreviews(file, reading, ownChoices, dataset);
  const preview = chosen.data;
  const named = new Set(preview?.documents);
  const documents = new Map([...attached].filter(([mention]) => named.has(mention)));

  const save = useAction(
    () => {
      const incoming = { ...params, file, options: { ...reading, ...choices }, documents };
      return dataset ? importVersion(dataset, incoming) : importDataset(name, incoming);
    },
    {
      inlineError: true,
      async onDone(saved) {
        announce(saved);
        const to = "/projects/$project/datasets/$dataset";
        await navigate({ to, params: { ...params, dataset: saved.id }, ignoreBlocker: true });
        onClose();
      },
    },
  );

  function onReading(changes: Reading): void {
    setReading({ ...reading, ...changes });
    // All the other options can change which columns there are.
    if (!("decimal_mark" in changes)) setChoices(undefined);
  }

  const likelyDocuments = preview && columnOfFileNames(preview);
  const fault = chosen.error?.message ?? preview?.error?.message;
  // A dataset that exists may hold the documents already.
  const lacksDocuments = !dataset && documents.size < named.size;
  const footer = (
    <>
      <SheetCancel />
      <Button
        type="submit"
        form={form}
        variant="primary"
        loading={save.isPending || chosen.isFetching}
        disabledReason={fault ?? (lacksDocuments ? "Add the documents that the file names." : undefined)}
      >
        {preview && !preview.isSample && !fault ? `Import ${counted(preview.case_count, "case")}` : "Import"}
      </Button>
    </>
  );

  return (
    <Sheet size="lg" {...wordsFor(dataset)} dirty={Boolean(ownChoices) || attached.size > 0} {...{ footer, onClose }}>
      <Form id={form} error={save.error} onSubmit={save.mutate} className="gap-5">
        <FileLine {...{ file, onOtherFile }} preview={fault ? undefined : preview} />
        {!dataset && (
          <Field label="Name" name="name">
            <Input required autoFocus value={name} onValue={setName} />
          </Field>
        )}
        <ReadingOptions {...{ reading, onReading }} preview={preview ?? plain} isNeeded={Boolean(fault)} />
        {fault && (
          <Notice tone="fail" title="The file cannot be imported like this">
            {fault}
          </Notice>
        )}
        {!fault &&
          preview?.warnings.map((warning) => (
            <Notice key={warning} tone="warn">
              {warning}
            </Notice>
          ))}
        {!fault && likelyDocuments && (
          <Notice
            action={<Button onClick={() => setChoices(withType(choices, likelyDocuments, "file"))}>Attach them</Button>}
          >
            The column {likelyDocuments} seems to name documents. As text, only their names would be sent.
          </Notice>
        )}
        {!plain && !fault && <LoadingState />}
        {plain && plain.columns.length > 0 && (
          <FileColumns {...{ plain, choices }} preview={preview ?? plain} onChoices={setChoices} />
        )}
        {named.size > 0 && <NamedDocuments names={[...named]} attached={documents} onAttached={setAttached} />}
        {preview && preview.cases.length > 0 && <FirstCases preview={preview} />}
      </Form>
    </Sheet>
  );
}

const FILE_NAME = /^(?!https?:)[^\n]+\.(?:pdf|docx?|xlsx?|pptx?|txt|md|png|jpe?g|tiff?|webp|eml|wav|mp3)$/i;

function columnOfFileNames({ columns, cases }: FilePreview): string | undefined {
  const isFileName = (cell: unknown): boolean => typeof cell === "string" && FILE_NAME.test(cell);
  return columns.find(
    ({ name, type }) =>
      type === "text" && cases.length > 0 && cases.every(({ variables }) => isFileName(variables[name])),
  )?.name;
}

function FileLine({
  file,
  preview,
  onOtherFile,
}: {
  file: File;
  preview?: FilePreview;
  onOtherFile(): void;
}): ReactNode {
  const cases = preview?.isSample
    ? "only its start is checked before the import"
    : counted(preview?.case_count ?? 0, "case");
  const facts = preview ? [FORMAT_LABELS[preview.format], counted(preview.columns.length, "column"), cases] : [];
  return (
    <div className="flex items-center gap-3 rounded-lg border bg-subtle px-3 py-2.5">
      <FileSpreadsheet className="size-5 text-muted" />
      <div className="min-w-0 grow">
        <p className="truncate font-medium">{file.name}</p>
        <p className="text-muted text-xs">{[formatBytes(file.size), ...facts].join(" · ")}</p>
      </div>
      <Button size="sm" onClick={onOtherFile}>
        Change file
      </Button>
    </div>
  );
}

import { FileJson, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { messageOf } from "../../../../src/core/errors.ts";
import type { ImportSource } from "../../../../src/core/importers/index.ts";
import { formatMegabytes, LIMITS } from "../../../../src/core/limits.ts";
import { FileDrop } from "../../../components/forms/file-drop.tsx";
import { Field } from "../../../components/forms/form.tsx";
import { Textarea } from "../../../components/forms/input.tsx";
import { Disclosure } from "../../../components/ui/blocks.tsx";
import { IconButton } from "../../../components/ui/button.tsx";
import { Notice } from "../../../components/ui/notice.tsx";

interface TextFile {
  name: string;
  text: string;
}

/** What the user has supplied on one tab. A file comes before pasted text. */
export interface Given {
  pasted: string;
  file?: TextFile | undefined;
  environment?: TextFile | undefined;
}

export const NOTHING_GIVEN: Given = { pasted: "" };

interface SourceFieldsProps {
  source: ImportSource;
  value: Given;
  onValue(given: Given): void;
}

export function SourceFields({ source, value: given, onValue }: SourceFieldsProps): ReactNode {
  const pasted = { mono: true, value: given.pasted, onValue: (text: string) => onValue({ ...given, pasted: text }) };
  const file = { value: given.file, onValue: (chosen?: TextFile) => onValue({ ...given, file: chosen }) };
  if (source === "curl") {
    return (
      <Field
        label="cURL command"
        hint="From your API's docs, or your browser's Network tab: right-click the request, then Copy as cURL."
      >
        <Textarea
          {...pasted}
          autoFocus
          rows={4}
          className="max-h-40"
          placeholder="curl https://api.example.com/chat -d '…'"
        />
      </Field>
    );
  }
  if (source === "har") {
    return (
      <TextFileDrop
        label="Drop a HAR file, or choose one"
        hint="Export it from your browser's Network tab, with its content."
        {...file}
      />
    );
  }
  return (
    <>
      {given.pasted === "" && (
        <TextFileDrop label="Drop a collection, or choose one" hint="Export it as Collection v2.1." {...file} />
      )}
      {!given.file && (
        <Field label="Or paste its JSON">
          <Textarea {...pasted} rows={2} className="max-h-28" />
        </Field>
      )}
      <Disclosure summary="Environment" defaultOpen={Boolean(given.environment)}>
        <TextFileDrop
          label="Drop an environment, or choose one"
          hint="It fills the variables that the collection leaves open."
          value={given.environment}
          onValue={(environment) => onValue({ ...given, environment })}
        />
      </Disclosure>
    </>
  );
}

interface TextFileDropProps {
  label: string;
  hint: string;
  value: TextFile | undefined;
  onValue(file?: TextFile): void;
}

function TextFileDrop({ label, hint, value, onValue }: TextFileDropProps): ReactNode {
  const [refusal, setRefusal] = useState<string>();

  async function read([file]: [File, ...File[]]): Promise<void> {
    const limit = formatMegabytes(LIMITS.importBytes);
    if (file.size > LIMITS.importBytes) {
      return setRefusal(`${file.name} is over the limit of ${limit}. Copy the one request as cURL instead.`);
    }
    try {
      const text = await file.text();
      setRefusal(text.trim() ? undefined : `${file.name} is empty. Export it again.`);
      if (text.trim()) onValue({ name: file.name, text });
    } catch (error) {
      setRefusal(`${file.name} could not be read. ${messageOf(error)}`);
    }
  }

  if (!value) {
    return (
      <>
        <FileDrop label={label} hint={hint} accept=".har,.json" onFiles={read} />
        {refusal && <Notice tone="fail">{refusal}</Notice>}
      </>
    );
  }
  return (
    <div className="flex items-center gap-2 rounded-md border py-1 pr-1 pl-3">
      <FileJson className="text-muted" />
      <span className="grow truncate font-medium">{value.name}</span>
      <IconButton size="sm" icon={X} label={`Remove ${value.name}`} onClick={() => onValue(undefined)} />
    </div>
  );
}

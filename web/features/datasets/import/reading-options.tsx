import type { ReactNode } from "react";
import type { DatasetPreview } from "../../../../src/core/contracts/dataset.ts";
import { Field } from "../../../components/forms/form.tsx";
import { Select } from "../../../components/forms/input.tsx";
import { Disclosure } from "../../../components/ui/blocks.tsx";
import { DECIMAL_MARKS } from "../labels.ts";
import type { Reading } from "./preview.ts";

type Options = [value: string, label: string][];

const DETECT: Options = [["", "Detect"]];
const DELIMITERS: Options = [...DETECT, [",", "Comma"], [";", "Semicolon"], ["\t", "Tab"], ["|", "Bar"]];
const HEADER_ROWS: Options = [
  ...DETECT,
  ...Array.from({ length: 30 }, (_, n): Options[0] => [`${n + 1}`, `Row ${n + 1}`]),
];
const ENCODINGS: Options = [
  ["", "UTF-8"],
  ["windows-1252", "Western (Windows)"],
  ["macintosh", "Western (Mac)"],
  ["windows-1250", "Central European"],
  ["windows-1251", "Cyrillic"],
  ["shift_jis", "Japanese"],
  ["gb18030", "Chinese, simplified"],
  ["big5", "Chinese, traditional"],
  ["euc-kr", "Korean"],
  ["utf-16le", "UTF-16"],
];

interface ReadingOptionsProps {
  reading: Reading;
  preview: DatasetPreview | undefined;
  /** The file failed to read, and one of these may be the cure. */
  isNeeded: boolean;
  onReading(changes: Reading): void;
}

export function ReadingOptions({ reading, preview, isNeeded, onReading }: ReadingOptionsProps): ReactNode {
  const { format, sheets = [] } = preview ?? {};
  const isJson = format === "json" || format === "jsonl";
  const choice = (label: string, key: keyof Reading, options: Options): ReactNode => (
    <Field label={label}>
      <Select
        value={String(reading[key] ?? "")}
        options={options.map(([value, text]) => ({ value, label: text }))}
        onValue={(value) => onReading({ [key]: (key === "header_row" ? Number(value) : value) || undefined })}
      />
    </Field>
  );
  const isOpen = isNeeded || sheets.length > 1 || Object.keys(reading).length > 0;
  return (
    <Disclosure key={String(isOpen)} summary="How the file is read" defaultOpen={isOpen}>
      <div className="grid grid-cols-2 gap-3 sm:grid-cols-4">
        {sheets.length > 1 && choice("Sheet", "sheet", [...DETECT, ...sheets.map((name): Options[0] => [name, name])])}
        {format !== "xlsx" && choice("Encoding", "encoding", ENCODINGS)}
        {format !== "xlsx" && !isJson && choice("Separator", "delimiter", DELIMITERS)}
        {!isJson && choice("Header row", "header_row", HEADER_ROWS)}
        {choice("Decimal mark", "decimal_mark", DECIMAL_MARKS)}
      </div>
    </Disclosure>
  );
}

import type { ReactNode } from "react";
import type { Case } from "../../../../src/core/contracts/case.ts";
import type { Column, DatasetPreview } from "../../../../src/core/contracts/dataset.ts";
import { caseColumns, PREVIEW_SEPARATOR, previewOf } from "../../../../src/core/datasets/columns/case-columns.ts";
import { VirtualTable } from "../../../components/tables/virtual-table.tsx";
import { Section } from "../../../components/ui/page.tsx";
import type { ColumnChoices } from "../columns/column-choices.ts";
import { ColumnMapper } from "../columns/column-mapper.tsx";
import { labelOf } from "../labels.ts";

const SAMPLES = 3;

interface FileColumnsProps {
  plain: DatasetPreview;
  preview: DatasetPreview;
  choices: ColumnChoices;
  onChoices(choices: ColumnChoices): void;
}

export function FileColumns({ plain, preview, choices, onChoices }: FileColumnsProps): ReactNode {
  const fullest = preview.rows.length > plain.rows.length ? preview : plain;
  const samplesOf = (column: Column): string => {
    const position = fullest.columns.indexOf(column);
    const values = new Set(fullest.rows.map((cells) => previewOf(cells[position])).filter(Boolean));
    return [...values].slice(0, SAMPLES).join(PREVIEW_SEPARATOR);
  };
  return (
    <Section
      title="Columns"
      description="The input is what your system is asked. A connector can use any variable by its name."
    >
      <ColumnMapper
        columns={fullest.columns}
        mapping={preview.mapping}
        describe={samplesOf}
        {...{ choices, onChoices }}
      />
    </Section>
  );
}

export function FirstCases({ preview }: { preview: DatasetPreview }): ReactNode {
  const { cases, mapping } = preview;
  const columns = caseColumns(preview)
    .filter(({ field }) => field !== "id" || mapping.id)
    .map((column) => ({
      id: column.name,
      header: labelOf(column),
      width: column.field === "input" ? 260 : undefined,
      cell: (item: Case) => previewOf(column.valueIn(item)),
    }));
  return (
    <Section title="First cases">
      <VirtualTable
        label="First cases"
        columns={columns}
        count={cases.length}
        rowAt={(index) => cases[index]}
        rowHeight={32}
        className="max-h-76"
      />
    </Section>
  );
}

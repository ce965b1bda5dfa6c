import { useNavigate } from "@tanstack/react-router";
import { Database, PenLine, Plus, Upload } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Dataset } from "../../../src/core/contracts/dataset.ts";
import { formatCount } from "../../../src/core/text.ts";
import { useApiList } from "../../api/queries.ts";
import { useProject } from "../../app/project.ts";
import { menuColumn } from "../../components/tables/cells.tsx";
import { useListSearch } from "../../components/tables/list-search.tsx";
import { type Column, Table } from "../../components/tables/table.tsx";
import { Button, ButtonLink } from "../../components/ui/button.tsx";
import { Card, Page } from "../../components/ui/page.tsx";
import { EmptyState, Loaded } from "../../components/ui/states.tsx";
import { Time } from "../../components/ui/time.tsx";
import { formatBytes } from "../../text/numbers.ts";
import { DeleteItem, ExportItems } from "./dataset-menu.tsx";
import { CaseFileDrop } from "./import/case-file-drop.tsx";
import { ImportSheet } from "./import/import-sheet.tsx";
import { DetailsDialog } from "./lazy-dialogs.tsx";

const COLUMNS: Column<Dataset>[] = [
  {
    header: "Dataset",
    cell: ({ name, description }) => (
      <>
        <span className="font-medium">{name}</span> <span className="ml-1.5 text-muted">{description}</span>
      </>
    ),
  },
  { header: "Cases", width: 90, align: "right", cell: ({ case_count }) => formatCount(case_count) },
  { header: "Columns", width: 90, align: "right", hideBelow: "md", cell: ({ columns }) => columns.length },
  { header: "Version", width: 90, align: "right", hideBelow: "sm", cell: ({ version }) => version || "–" },
  { header: "Size", width: 100, align: "right", hideBelow: "md", cell: (row) => formatBytes(row.stored_bytes) },
  { header: "Changed", width: 150, align: "right", hideBelow: "sm", cell: (row) => <Time at={row.updated_at} /> },
  menuColumn(
    ({ name }) => name,
    (dataset) => (
      <>
        <ExportItems dataset={dataset} />
        <DeleteItem dataset={dataset} />
      </>
    ),
  ),
];

export function DatasetsPage(): ReactNode {
  const { params } = useProject();
  const datasets = useApiList("/projects/{project}/datasets", { params });
  const [importing, setImporting] = useState<{ file?: File }>();
  const [naming, setNaming] = useState(false);
  const actions = (
    <>
      <ButtonLink icon={PenLine} to="/projects/$project/datasets/drafts" params={params}>
        Draft from documents
      </ButtonLink>
      <Button icon={Plus} needs="member" onClick={() => setNaming(true)}>
        New dataset
      </Button>
      <Button variant="primary" icon={Upload} needs="member" onClick={() => setImporting({})}>
        Import a file
      </Button>
    </>
  );
  const drop = <CaseFileDrop onFile={(file) => setImporting({ file })} />;

  return (
    <Page title="Datasets" actions={actions} width="full">
      <Loaded query={datasets}>
        {(rows) => (rows.length > 0 ? <List datasets={rows} drop={drop} /> : <FirstDataset drop={drop} />)}
      </Loaded>
      {importing && <ImportSheet file={importing.file} onClose={() => setImporting(undefined)} />}
      {naming && <DetailsDialog onClose={() => setNaming(false)} />}
    </Page>
  );
}

function List({ datasets, drop }: { datasets: Dataset[]; drop: ReactNode }): ReactNode {
  const { params } = useProject();
  const navigate = useNavigate();
  const search = useListSearch("Search datasets");
  return (
    <div className="flex flex-col gap-3">
      {search.input}
      <Table
        label="Datasets"
        columns={COLUMNS}
        rows={datasets.filter(({ name, description }) => search.matches(name, description))}
        rowKey={({ id }) => id}
        onOpen={({ id }) =>
          navigate({ to: "/projects/$project/datasets/$dataset", params: { ...params, dataset: id } })
        }
        empty={search.noMatch}
      />
      {drop}
    </div>
  );
}

function FirstDataset({ drop }: { drop: ReactNode }): ReactNode {
  return (
    <Card className="pb-14">
      <EmptyState icon={Database} title="No datasets yet" className="pb-6">
        A dataset holds the questions that a run sends to your system, and the answers that you expect. Start from a
        spreadsheet with one case in each row.
      </EmptyState>
      <div className="mx-auto max-w-lg">{drop}</div>
    </Card>
  );
}

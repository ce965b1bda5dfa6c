import { Link, useNavigate } from "@tanstack/react-router";
import type { ReactNode } from "react";
import type { Drafting } from "../../../src/core/contracts/drafting.ts";
import { formatCount } from "../../../src/core/text.ts";
import { useApiList } from "../../api/queries.ts";
import { useProject } from "../../app/project.ts";
import { StatusChip } from "../../components/results/status.tsx";
import { type Column, Table } from "../../components/tables/table.tsx";
import { Page, Section } from "../../components/ui/page.tsx";
import { Loaded } from "../../components/ui/states.tsx";
import { Time } from "../../components/ui/time.tsx";
import { DraftingForm } from "./drafting-form.tsx";

const COLUMNS: Column<Drafting>[] = [
  { header: "Documents", cell: ({ name }) => <span className="font-medium">{name}</span> },
  { header: "Status", width: 120, cell: ({ status }) => <StatusChip status={status} /> },
  { header: "Drafts", width: 80, align: "right", cell: ({ counts }) => formatCount(counts.drafted) },
  { header: "Started", width: 140, align: "right", hideBelow: "sm", cell: (row) => <Time at={row.created_at} /> },
];

export function DraftingsPage(): ReactNode {
  const { params } = useProject();
  const navigate = useNavigate();
  const draftings = useApiList("/projects/{project}/draftings", { params });
  const judges = useApiList("/projects/{project}/judges", { params });
  const open = ({ id }: Drafting): Promise<void> =>
    navigate({ to: "/projects/$project/datasets/drafts/$drafting", params: { ...params, drafting: id } });

  return (
    <Page
      title="Draft cases"
      width="form"
      parent={
        <Link to="/projects/$project/datasets" params={params}>
          Datasets
        </Link>
      }
      description="A judge writes questions and expected answers from your documents. Nothing enters a dataset until you accept it."
    >
      <Loaded query={judges}>{(saved) => <DraftingForm judges={saved} onStarted={open} />}</Loaded>
      {draftings.data && draftings.data.length > 0 && (
        <Section title="Earlier drafts">
          <Table label="Earlier drafts" columns={COLUMNS} rows={draftings.data} rowKey={({ id }) => id} onOpen={open} />
        </Section>
      )}
    </Page>
  );
}

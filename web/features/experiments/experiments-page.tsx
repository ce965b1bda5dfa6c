import { useNavigate } from "@tanstack/react-router";
import { FlaskConical, Plus } from "lucide-react";
import type { ReactNode } from "react";
import type { ExperimentRef } from "../../../src/core/contracts/experiment.ts";
import { usePagedList } from "../../api/paged-list.tsx";
import { useProject } from "../../app/project.ts";
import { type Column, Table } from "../../components/tables/table.tsx";
import { ButtonLink } from "../../components/ui/button.tsx";
import { Page } from "../../components/ui/page.tsx";
import { EmptyState, Loaded } from "../../components/ui/states.tsx";
import { Time } from "../../components/ui/time.tsx";

const COLUMNS: Column<ExperimentRef>[] = [
  { header: "Suite", cell: ({ suite }) => <span className="font-medium">{suite.name}</span> },
  { header: "Variants", cell: ({ variants }) => variants.map(({ name }) => name).join(", ") },
  { header: "Started by", width: 160, hideBelow: "md", cell: ({ started_by }) => started_by },
  { header: "When", width: 140, hideBelow: "sm", cell: ({ created_at }) => <Time at={created_at} /> },
];

export function ExperimentsPage(): ReactNode {
  const { params } = useProject();
  const navigate = useNavigate();
  const experiments = usePagedList("/projects/{project}/experiments", { params, query: { limit: 50 } });
  const start = (
    <ButtonLink to="/projects/$project/experiments/new" params={params} variant="primary" icon={Plus} needs="member">
      New experiment
    </ButtonLink>
  );
  return (
    <Page title="Experiments" actions={start} width="full">
      <Loaded query={experiments}>
        {(rows) => (
          <Table
            label="Experiments"
            columns={COLUMNS}
            rows={rows}
            rowKey={({ id }) => id}
            onOpen={({ id }) =>
              navigate({ to: "/projects/$project/experiments/$experiment", params: { ...params, experiment: id } })
            }
            footer={experiments.more}
            empty={
              <EmptyState icon={FlaskConical} title="No experiments yet" action={start}>
                An experiment runs one suite on several models, prompts or connectors, and says which are best.
              </EmptyState>
            }
          />
        )}
      </Loaded>
    </Page>
  );
}

import { ScrollText } from "lucide-react";
import type { ReactNode } from "react";
import type { AuditEntry } from "../../../../src/core/contracts/identity.ts";
import { type PagedList, usePagedList } from "../../../api/paged-list.tsx";
import { useProject } from "../../../app/project.ts";
import { useUrlState } from "../../../app/url-state.ts";
import { Segmented } from "../../../components/forms/segmented.tsx";
import { Dialog } from "../../../components/overlays/dialog.tsx";
import { TwoLines } from "../../../components/tables/cells.tsx";
import { type Column, Table } from "../../../components/tables/table.tsx";
import { Facts } from "../../../components/ui/blocks.tsx";
import { EmptyState, Loaded } from "../../../components/ui/states.tsx";
import { Time } from "../../../components/ui/time.tsx";
import { formatDateTime } from "../../../text/dates.ts";
import { ForAdmins, SettingsPage } from "../layout.tsx";
import { describeAction, describeDetails } from "./audit-words.ts";

const SCOPES = [
  { value: "organization", label: "Whole organization" },
  { value: "project", label: "This project" },
] as const;

export function AuditLogPage(): ReactNode {
  const [state, setState] = useUrlState();
  const scope = state.scope === "project" ? "project" : "organization";
  return (
    <SettingsPage
      title="Audit log"
      description="Who changed what, newest first. It names secrets and never holds their values."
    >
      <ForAdmins>
        <div className="flex flex-col gap-3">
          <Segmented
            label="Show changes in"
            value={scope}
            options={SCOPES}
            onValue={(chosen) => setState({ scope: chosen })}
          />
          {scope === "project" ? <ProjectEntries /> : <OrganizationEntries />}
        </div>
      </ForAdmins>
    </SettingsPage>
  );
}

function ProjectEntries(): ReactNode {
  return <Entries list={usePagedList("/projects/{project}/audit-log", { params: useProject().params })} />;
}

function OrganizationEntries(): ReactNode {
  const params = { organization: useProject().organization.id };
  return <Entries list={usePagedList("/organizations/{organization}/audit-log", { params })} />;
}

function actorOf({ actor }: AuditEntry): string {
  return actor.type === "api_key" ? `${actor.name} (API key)` : actor.name;
}

function Entries({ list }: { list: PagedList<AuditEntry> }): ReactNode {
  const { projects } = useProject().organization;
  const [state, setState] = useUrlState();
  const open = list.data?.find(({ id }) => id === state.entry);
  const projectOf = ({ project_id }: AuditEntry): string | null =>
    project_id && (projects.find(({ id }) => id === project_id)?.name ?? "A deleted project");
  const summaryOf = ({ target, details }: AuditEntry): string =>
    [target.name, describeDetails(details)].filter(Boolean).join(" · ");
  const columns: Column<AuditEntry>[] = [
    { header: "Change", cell: (entry) => <TwoLines first={describeAction(entry.action)} second={summaryOf(entry)} /> },
    {
      header: "Project",
      width: 170,
      hideBelow: "md",
      cell: (entry) => projectOf(entry) ?? <span className="text-faint">–</span>,
    },
    { header: "By", width: 200, hideBelow: "sm", cell: actorOf },
    { header: "When", width: 130, cell: (entry) => <Time at={entry.created_at} /> },
  ];
  const empty = (
    <EmptyState icon={ScrollText} title="Nothing has changed yet">
      Changes to connectors, judges, members, keys and baselines will appear here.
    </EmptyState>
  );
  return (
    <>
      <Loaded query={list}>
        {(rows) => (
          <Table
            label="Audit log"
            {...{ columns, rows, empty }}
            rowKey={({ id }) => id}
            onOpen={({ id }) => setState({ entry: id })}
            footer={list.more}
          />
        )}
      </Loaded>
      {open && (
        <Dialog title={describeAction(open.action)} onClose={() => setState({ entry: undefined })}>
          <Facts
            facts={[
              ["Name", open.target.name],
              ["Id", open.target.id],
              ["Details", describeDetails(open.details) || null],
              ["Project", projectOf(open)],
              ["By", actorOf(open)],
              ["When", formatDateTime(open.created_at)],
            ]}
          />
        </Dialog>
      )}
    </>
  );
}

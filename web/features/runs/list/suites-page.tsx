import { Link, useNavigate } from "@tanstack/react-router";
import { Download, Layers, ListChecks, Pencil, Play, Trash2, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import type { Baseline } from "../../../../src/core/contracts/baseline.ts";
import type { Suite } from "../../../../src/core/contracts/suite.ts";
import { formatCount } from "../../../../src/core/text.ts";
import { useAction } from "../../../api/action.ts";
import { api } from "../../../api/api.ts";
import { useApiList } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { confirm } from "../../../components/overlays/confirm.tsx";
import { Menu, MenuItem, MenuSeparator } from "../../../components/overlays/menu.tsx";
import { useListSearch } from "../../../components/tables/list-search.tsx";
import { type Column, Table } from "../../../components/tables/table.tsx";
import { ButtonLink } from "../../../components/ui/button.tsx";
import { Page } from "../../../components/ui/page.tsx";
import { EmptyState, Loaded } from "../../../components/ui/states.tsx";
import { Time } from "../../../components/ui/time.tsx";
import { useActiveBaselines } from "../baselines.ts";
import { ImportButton } from "../import/import-button.tsx";
import { STARTERS } from "../starters.ts";
import { NewRunButton } from "./new-run-button.tsx";

function nameIn(saved: { id: string; name: string }[] | undefined, reference: string): string {
  if (!saved) return "";
  return saved.find(({ id, name }) => id === reference || name === reference)?.name ?? "Deleted";
}

export function SuitesPage(): ReactNode {
  const { params } = useProject();
  const navigate = useNavigate();
  const suites = useApiList("/projects/{project}/suites", { params });
  const connectors = useApiList("/projects/{project}/connectors", { params }).data;
  const datasets = useApiList("/projects/{project}/datasets", { params }).data;
  const baselines = useActiveBaselines();
  const baselineOf = (suite: Suite): Baseline | undefined => baselines.find(({ suite_id }) => suite_id === suite.id);

  const search = useListSearch("Search suites");
  const create = <NewRunButton>New suite</NewRunButton>;

  const columns: Column<Suite>[] = [
    { header: "Suite", cell: (suite) => <span className="font-medium">{suite.name}</span> },
    {
      header: "Connector",
      hideBelow: "sm",
      cell: ({ connector }) =>
        typeof connector === "string" ? nameIn(connectors, connector) : (connector?.url ?? "Logged answers"),
    },
    { header: "Dataset", hideBelow: "md", cell: ({ dataset }) => nameIn(datasets, dataset.id) },
    { header: "Evaluators", width: 100, hideBelow: "md", cell: (suite) => formatCount(suite.evaluators.length) },
    { header: "Baseline", width: 200, hideBelow: "sm", cell: (suite) => <Approved baseline={baselineOf(suite)} /> },
    {
      header: "Actions",
      hideHeader: true,
      width: 128,
      cell: (suite) => <SuiteActions suite={suite} baseline={baselineOf(suite)} />,
    },
  ];

  return (
    <Page
      title="Suites"
      width="full"
      actions={
        <>
          <ImportButton />
          {create}
        </>
      }
    >
      <div className="flex flex-col gap-3">
        {Boolean(suites.data?.length) && search.input}
        <Loaded query={suites}>
          {(rows) => (
            <Table
              label="Suites"
              columns={columns}
              rows={rows.filter(({ name }) => search.matches(name))}
              rowKey={(suite) => suite.id}
              onOpen={(suite) => navigate({ to: "/projects/$project/runs", params, search: { suite: suite.id } })}
              empty={
                rows.length > 0 ? (
                  search.noMatch
                ) : (
                  <EmptyState icon={Layers} title="No suites yet" action={create}>
                    A suite names a connector, a dataset and evaluators, so that you can run them again. Your first run
                    saves one.
                  </EmptyState>
                )
              }
            />
          )}
        </Loaded>
      </div>
    </Page>
  );
}

function Approved({ baseline }: { baseline: Baseline | undefined }): ReactNode {
  const { params } = useProject();
  if (!baseline?.run_id) return <span className="text-faint">None approved</span>;
  return (
    <Link to="/projects/$project/runs/$run" params={{ ...params, run: baseline.run_id }} className="link">
      Approved <Time at={baseline.approved_at} />
    </Link>
  );
}

function SuiteActions({ suite, baseline }: { suite: Suite; baseline: Baseline | undefined }): ReactNode {
  const { params } = useProject();
  const navigate = useNavigate();
  const search = { suite: suite.id };
  const remove = useAction(
    () => api.delete("/projects/{project}/suites/{suite}", { params: { ...params, suite: suite.id } }),
    { success: "Suite deleted" },
  );
  const withdraw = useAction(
    (id: string) => api.delete("/projects/{project}/baselines/{baseline}", { params: { ...params, baseline: id } }),
    { success: "Approval withdrawn" },
  );

  async function askToRemove(): Promise<void> {
    const description = "Its runs stay. Its baseline, triggers and schedules go with it. This cannot be undone.";
    if (await confirm({ title: `Delete ${suite.name}?`, description, action: "Delete suite", danger: true })) {
      remove.mutate();
    }
  }

  async function askToWithdraw(id: string): Promise<void> {
    const description = "New runs will have no baseline until you approve another. Earlier verdicts stay as they are.";
    if (await confirm({ title: "Withdraw the approval?", description, action: "Withdraw" })) withdraw.mutate(id);
  }

  return (
    <div className="-my-1 flex items-center justify-end gap-1">
      <ButtonLink to="/projects/$project/runs/new" {...{ params, search }} size="sm" icon={Play} needs="member">
        Run
      </ButtonLink>
      <Menu label={`Actions for ${suite.name}`}>
        <MenuItem icon={ListChecks} onSelect={() => navigate({ to: "/projects/$project/runs", params, search })}>
          Show runs
        </MenuItem>
        <MenuItem
          icon={Pencil}
          needs="member"
          onSelect={() => navigate({ to: "/projects/$project/runs/new", params, search })}
        >
          Edit suite
        </MenuItem>
        {STARTERS.map(({ label, icon, to }) => (
          <MenuItem
            key={to}
            icon={icon}
            needs="admin"
            onSelect={() => navigate({ to, params, search: { ...search, edit: "new" } })}
          >
            {label}
          </MenuItem>
        ))}
        {baseline && (
          <>
            <MenuItem
              icon={Download}
              download={api.url("/projects/{project}/baselines/{baseline}/file", {
                params: { ...params, baseline: baseline.id },
              })}
            >
              Download baseline file
            </MenuItem>
            <MenuItem icon={Undo2} needs="admin" onSelect={() => askToWithdraw(baseline.id)}>
              Withdraw approval
            </MenuItem>
          </>
        )}
        <MenuSeparator />
        <MenuItem icon={Trash2} danger needs="member" onSelect={askToRemove}>
          Delete suite
        </MenuItem>
      </Menu>
    </div>
  );
}

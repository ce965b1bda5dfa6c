import { useQuery } from "@tanstack/react-query";
import { Link, useParams } from "@tanstack/react-router";
import { Download, Pencil, Play, Upload } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Dataset } from "../../../src/core/contracts/dataset.ts";
import { apiQuery, useApi } from "../../api/queries.ts";
import { useProject } from "../../app/project.ts";
import { oneOf, useUrlState } from "../../app/url-state.ts";
import { Menu, MenuItem } from "../../components/overlays/menu.tsx";
import { UsedBy } from "../../components/records/used-by.tsx";
import { Button, ButtonLink } from "../../components/ui/button.tsx";
import { Chip } from "../../components/ui/chip.tsx";
import { Page } from "../../components/ui/page.tsx";
import { useRoleReason } from "../../components/ui/role.ts";
import { Loaded } from "../../components/ui/states.tsx";
import { Tabs } from "../../components/ui/tabs.tsx";
import { CaseDrawer } from "./cases/case-drawer.tsx";
import { CasesTab } from "./cases/cases-tab.tsx";
import { ColumnsTab } from "./columns/columns-tab.tsx";
import { DeleteItem, ExportItems } from "./dataset-menu.tsx";
import { DATASET, type DatasetView } from "./dataset-view.ts";
import { ImportSheet } from "./import/import-sheet.tsx";
import { DetailsDialog } from "./lazy-dialogs.tsx";
import { OlderVersionNotice, VersionsTab } from "./versions.tsx";

const TABS = ["cases", "columns", "versions"] as const;

export function DatasetPage(): ReactNode {
  const params = useParams({ from: "/projects/$project/datasets/$dataset" });
  const [url] = useUrlState();
  const roleReason = useRoleReason("member");
  const newest = useApi(DATASET, { params });
  const dataset = newest.data;
  const version = url.version && Number(url.version) !== dataset?.version ? Number(url.version) : undefined;
  const older = useQuery({
    ...apiQuery(`${DATASET}/versions/{version}`, { params: { ...params, version: String(version) } }),
    enabled: dataset !== undefined && version !== undefined,
  });
  const contents = version === undefined ? dataset : older.data;
  if (!dataset || !contents) {
    return (
      <Page title={dataset?.name ?? "Dataset"} parent={<ListLink />}>
        <Loaded<unknown> query={dataset ? older : newest}>{() => null}</Loaded>
      </Page>
    );
  }
  const readOnlyReason = roleReason ?? (version ? "This is an older version. Restore it to edit it." : undefined);
  return <OpenDataset key={dataset.id} view={{ dataset, params, contents, version, readOnlyReason }} />;
}

function ListLink(): ReactNode {
  return (
    <Link to="/projects/$project/datasets" params={useProject().params} activeOptions={{ exact: true }}>
      Datasets
    </Link>
  );
}

function OpenDataset({ view }: { view: DatasetView }): ReactNode {
  const { dataset, contents, version } = view;
  const [url, setUrl] = useUrlState();
  const [importing, setImporting] = useState<{ file?: File }>();
  const tab = (dataset.version > 0 && oneOf(url.tab, TABS)) || "cases";
  const tabs = [
    { value: "cases", label: "Cases", count: contents.case_count },
    { value: "columns", label: "Columns", count: contents.columns.length },
    { value: "versions", label: "Versions", count: dataset.version },
  ];
  const isCaseOpen = tab === "cases" && (url.case !== undefined || url.add !== undefined);

  return (
    <Page
      title={dataset.name}
      parent={<ListLink />}
      badges={dataset.version > 0 && <Chip tone={version ? "warn" : "neutral"}>v{version ?? dataset.version}</Chip>}
      description={dataset.description || undefined}
      actions={<Actions {...{ dataset, version }} onImport={() => setImporting({})} />}
      aside={isCaseOpen && <CaseDrawer view={view} caseId={url.case} />}
      width="full"
    >
      <UsedBy record={dataset} />
      {version !== undefined && <OlderVersionNotice view={view} version={version} />}
      <Tabs
        label="Parts of the dataset"
        value={tab}
        tabs={dataset.version > 0 ? tabs : tabs.slice(0, 1)}
        onValue={(next) => setUrl({ tab: next === "cases" ? undefined : next, case: undefined, add: undefined })}
        className="-mt-3 grow"
        panelClassName="flex grow flex-col gap-3"
      >
        {tab === "cases" && <CasesTab key={version} view={view} onFile={(file) => setImporting({ file })} />}
        {tab === "columns" && <ColumnsTab key={version} view={view} />}
        {tab === "versions" && <VersionsTab view={view} />}
      </Tabs>
      {importing && <ImportSheet dataset={dataset} file={importing.file} onClose={() => setImporting(undefined)} />}
    </Page>
  );
}

interface ActionsProps {
  dataset: Dataset;
  version: number | undefined;
  onImport(): void;
}

function Actions({ dataset, version, onImport }: ActionsProps): ReactNode {
  const { params } = useProject();
  const [renaming, setRenaming] = useState(false);
  const isEmpty = dataset.version === 0;
  return (
    <>
      <Button icon={Upload} needs="member" onClick={onImport}>
        Import
      </Button>
      {!isEmpty && (
        <Menu trigger={<Button icon={Download}>Export</Button>}>
          <ExportItems {...{ dataset, version }} />
        </Menu>
      )}
      <ButtonLink
        to="/projects/$project/runs/new"
        params={params}
        search={{ dataset: dataset.id }}
        variant="primary"
        icon={Play}
        needs="member"
        disabledReason={isEmpty ? "Add a case first." : version ? "A new run takes the newest version." : undefined}
      >
        New run
      </ButtonLink>
      <Menu>
        <MenuItem icon={Pencil} needs="member" onSelect={() => setRenaming(true)}>
          Rename or describe
        </MenuItem>
        <DeleteItem dataset={dataset} />
      </Menu>
      {renaming && <DetailsDialog dataset={dataset} onClose={() => setRenaming(false)} />}
    </>
  );
}

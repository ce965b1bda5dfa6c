import { Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import type { DatasetVersion } from "../../../src/core/contracts/dataset.ts";
import { formatCount } from "../../../src/core/text.ts";
import { useAction } from "../../api/action.ts";
import { api } from "../../api/api.ts";
import { usePagedList } from "../../api/paged-list.tsx";
import { useUrlState } from "../../app/url-state.ts";
import { Menu, MenuItem, MenuSeparator } from "../../components/overlays/menu.tsx";
import { type Column, Table } from "../../components/tables/table.tsx";
import { Button } from "../../components/ui/button.tsx";
import { Chip } from "../../components/ui/chip.tsx";
import { Notice } from "../../components/ui/notice.tsx";
import { Loaded } from "../../components/ui/states.tsx";
import { Time } from "../../components/ui/time.tsx";
import { ExportItems } from "./dataset-menu.tsx";
import { DATASET, type DatasetView } from "./dataset-view.ts";
import { announce } from "./edit.ts";

/** Asks no question, since the version that it replaces stays in the list. */
function useRestore({ params }: DatasetView): (version: number) => void {
  const [, setUrl] = useUrlState();
  return useAction(
    (version: number) =>
      api.post(`${DATASET}/versions/{version}/restore`, { params: { ...params, version: String(version) } }),
    {
      onDone(saved) {
        announce(saved);
        setUrl({ version: undefined });
      },
    },
  ).mutate;
}

export function VersionsTab({ view }: { view: DatasetView }): ReactNode {
  const { dataset, params } = view;
  const [, setUrl] = useUrlState();
  const versions = usePagedList(`${DATASET}/versions`, { params });
  const restore = useRestore(view);
  const isNewest = (version: number): boolean => version === dataset.version;
  const columns: Column<DatasetVersion>[] = [
    { header: "Version", width: 76, cell: ({ version }) => <span className="font-medium">v{version}</span> },
    {
      header: "Change",
      cell: ({ version, note }) => (
        <span className="flex items-center gap-2">
          <span className="truncate">{note}</span>
          {isNewest(version) && <Chip tone="accent">Newest</Chip>}
        </span>
      ),
    },
    { header: "By", width: 180, hideBelow: "md", cell: (row) => row.created_by },
    { header: "Cases", width: 90, align: "right", hideBelow: "sm", cell: (row) => formatCount(row.case_count) },
    { header: "Saved", width: 150, align: "right", hideBelow: "sm", cell: (row) => <Time at={row.created_at} /> },
    {
      header: "Actions",
      hideHeader: true,
      width: 60,
      cell: ({ version }) => (
        <div className="-my-1 flex justify-end">
          <Menu label={`Actions for version ${version}`}>
            <MenuItem
              icon={Undo2}
              needs="member"
              disabledReason={isNewest(version) ? "This is the newest version." : undefined}
              onSelect={() => restore(version)}
            >
              Restore as a new version
            </MenuItem>
            <MenuSeparator />
            <ExportItems {...{ dataset, version }} />
          </Menu>
        </div>
      ),
    },
  ];
  return (
    <>
      <p className="text-muted">Every change makes a version. A run keeps the one that it started with.</p>
      <Loaded query={versions}>
        {(rows) => (
          <Table
            label="Versions"
            {...{ columns, rows }}
            rowKey={({ version }) => String(version)}
            current={view.version?.toString()}
            onOpen={({ version }) =>
              setUrl({ tab: undefined, version: isNewest(version) ? undefined : String(version) })
            }
            footer={versions.more}
          />
        )}
      </Loaded>
    </>
  );
}

export function OlderVersionNotice({ view, version }: { view: DatasetView; version: number }): ReactNode {
  const [, setUrl] = useUrlState();
  const restore = useRestore(view);
  const actions = (
    <div className="flex gap-2">
      <Button size="sm" onClick={() => setUrl({ version: undefined, case: undefined })}>
        Show the newest
      </Button>
      <Button size="sm" icon={Undo2} needs="member" onClick={() => restore(version)}>
        Restore
      </Button>
    </div>
  );
  return (
    <Notice tone="warn" action={actions}>
      This is version {version} of {view.dataset.version}. To edit it, restore it as a new version.
    </Notice>
  );
}

import { KeyRound, Pencil, Rocket, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Trigger } from "../../../../src/core/contracts/automation.ts";
import { api } from "../../../api/api.ts";
import { useApiList } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { MenuItem } from "../../../components/overlays/menu.tsx";
import { ConfirmedItem, menuColumn, TimeOr, TwoLines } from "../../../components/tables/cells.tsx";
import { type Column, Table } from "../../../components/tables/table.tsx";
import { CopyButton } from "../../../components/ui/copy-button.tsx";
import { EmptyState, Loaded } from "../../../components/ui/states.tsx";
import { SettingsPage } from "../layout.tsx";
import { useEditor } from "../parts/editor.ts";
import { enabledColumn, NewStarterButton, REFRESH_MS, RunLink, SuiteName } from "./shared.tsx";
import { SCHEMES, TriggerSecret, type TriggerWithSecret } from "./trigger-schemes.tsx";
import { TriggerSheet } from "./trigger-sheet.tsx";

const TRIGGER = "/projects/{project}/triggers/{trigger}";

export function TriggersPage(): ReactNode {
  const { params } = useProject();
  const triggers = useApiList("/projects/{project}/triggers", { params }, REFRESH_MS);
  const editor = useEditor(triggers.data);
  const [revealed, reveal] = useState<TriggerWithSecret>();
  const at = ({ id }: Trigger) => ({ params: { ...params, trigger: id } });

  const menu = (trigger: Trigger): ReactNode => (
    <>
      <MenuItem icon={Pencil} needs="admin" onSelect={() => editor.open(trigger)}>
        Edit trigger
      </MenuItem>
      <ConfirmedItem
        icon={KeyRound}
        action="Replace secret"
        title={`Replace the secret of ${trigger.name}?`}
        description="Deliveries with the old secret are refused from now on."
        act={async () => reveal({ ...trigger, ...(await api.post(`${TRIGGER}/rotate-secret`, at(trigger))) })}
      />
      <ConfirmedItem
        icon={Trash2}
        action="Delete trigger"
        title={`Delete ${trigger.name}?`}
        description="Its URL stops working. The runs that it started stay."
        success="Trigger deleted"
        act={() => api.delete(TRIGGER, at(trigger))}
      />
    </>
  );
  const columns: Column<Trigger>[] = [
    { header: "Trigger", cell: ({ name, scheme }) => <TwoLines first={name} second={SCHEMES[scheme].name} /> },
    { header: "Suite", hideBelow: "sm", cell: ({ suite_id }) => <SuiteName id={suite_id} /> },
    { header: "Last run", width: 140, hideBelow: "sm", cell: (trigger) => <LastRun trigger={trigger} /> },
    {
      header: "URL",
      hideHeader: true,
      width: 120,
      hideBelow: "md",
      cell: ({ url }) => <CopyButton text={url}>Copy URL</CopyButton>,
    },
    enabledColumn((trigger, enabled) => api.patch(TRIGGER, { ...at(trigger), body: { enabled } })),
    menuColumn(({ name }) => name, menu),
  ];
  const create = <NewStarterButton onClick={editor.openNew}>New trigger</NewStarterButton>;
  const empty = (
    <EmptyState icon={Rocket} title="No triggers yet" action={create}>
      Make one for a suite, and have your deploy call it to check every release.
    </EmptyState>
  );
  return (
    <SettingsPage
      title="Triggers"
      description="A trigger is a URL that starts one suite. It needs no API key, and can do nothing else."
      actions={create}
    >
      <Loaded query={triggers}>
        {(rows) => (
          <Table label="Triggers" {...{ columns, rows, empty }} rowKey={({ id }) => id} onOpen={editor.open} />
        )}
      </Loaded>
      {editor.item !== undefined && <TriggerSheet trigger={editor.item} onCreated={reveal} onClose={editor.close} />}
      {revealed && editor.item === undefined && <TriggerSecret trigger={revealed} onClose={() => reveal(undefined)} />}
    </SettingsPage>
  );
}

function LastRun({ trigger: { last_run_id, last_fired_at } }: { trigger: Trigger }): ReactNode {
  const time = <TimeOr at={last_fired_at}>Never</TimeOr>;
  return last_run_id ? <RunLink run={last_run_id}>{time}</RunLink> : time;
}

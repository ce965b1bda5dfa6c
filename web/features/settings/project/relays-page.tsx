import { useQuery } from "@tanstack/react-query";
import { Cable, Plus, SquareTerminal, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Relay } from "../../../../src/core/contracts/relay.ts";
import { counted } from "../../../../src/core/text.ts";
import { useAction } from "../../../api/action.ts";
import { api } from "../../../api/api.ts";
import { apiQuery } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { useDraft } from "../../../components/forms/draft.ts";
import { Field } from "../../../components/forms/form.tsx";
import { FormDialog } from "../../../components/forms/form-dialog.tsx";
import { Input } from "../../../components/forms/input.tsx";
import { ListInput } from "../../../components/forms/text-inputs.tsx";
import { MenuItem } from "../../../components/overlays/menu.tsx";
import { StatusChip } from "../../../components/results/status.tsx";
import { ConfirmedItem, menuColumn, TimeOr, TwoLines } from "../../../components/tables/cells.tsx";
import { type Column, Table } from "../../../components/tables/table.tsx";
import { Button } from "../../../components/ui/button.tsx";
import { EmptyState, Loaded } from "../../../components/ui/states.tsx";
import { SettingsPage } from "../layout.tsx";
import { ShownOnce } from "../parts/shown-once.tsx";

const RELAYS = "/projects/{project}/relays";
const REFRESH_MS = 3_000;

export function RelaysPage(): ReactNode {
  const { params } = useProject();
  const relays = useQuery({ ...apiQuery(RELAYS, { params, query: { limit: 500 } }), refetchInterval: REFRESH_MS });
  const [creating, setCreating] = useState(false);
  const [starting, setStarting] = useState<Relay | null>(null);
  const create = (
    <Button variant="primary" icon={Plus} needs="admin" onClick={() => setCreating(true)}>
      New relay
    </Button>
  );
  const menu = (relay: Relay): ReactNode => (
    <>
      <MenuItem icon={SquareTerminal} onSelect={() => setStarting(relay)}>
        Show its command
      </MenuItem>
      <ConfirmedItem
        icon={Trash2}
        action="Delete relay"
        title={`Delete ${relay.name}?`}
        description={["Its processes stop.", consequenceOf(relay)].join(" ")}
        success="Relay deleted"
        act={() => api.delete(`${RELAYS}/{relay}`, { params: { ...params, relay: relay.id } })}
      />
    </>
  );
  const columns: Column<Relay>[] = [
    {
      header: "Relay",
      cell: ({ name, temporary, allow }) => (
        <TwoLines first={temporary ? `${name} (for one run)` : name} second={allow.join(", ") || "No origins yet"} />
      ),
    },
    { header: "Open calls", width: 110, hideBelow: "md", cell: ({ open_calls }) => open_calls },
    {
      header: "Last seen",
      width: 140,
      hideBelow: "sm",
      cell: (relay) => <TimeOr at={relay.last_seen_at}>Never</TimeOr>,
    },
    { header: "Status", width: 148, cell: (relay) => <RelayStatus relay={relay} /> },
    menuColumn((relay) => relay.name, menu),
  ];
  const empty = (
    <EmptyState icon={Cable} title="No relays yet" action={create}>
      Add one if your system or your judge is on a private network, which this server cannot reach.
    </EmptyState>
  );
  return (
    <SettingsPage
      title="Relays"
      description="A relay runs inside your network, connects out to this server, and makes this project's calls there."
      actions={create}
    >
      <Loaded query={relays}>
        {({ items }) => <Table label="Relays" rows={items} {...{ columns, empty }} rowKey={(relay) => relay.id} />}
      </Loaded>
      {creating && <NewRelay onCreated={setStarting} onClose={() => setCreating(false)} />}
      {starting && <StartRelay relay={starting} onClose={() => setStarting(null)} />}
    </SettingsPage>
  );
}

function consequenceOf({ used_by = [] }: Relay): string {
  const users = used_by.map(({ kind, name }) => `the ${kind} ${name}`).join(", ");
  return users ? `These cannot run without it: ${users}.` : "Nothing uses it.";
}

function RelayStatus({ relay: { connected, connections } }: { relay: Relay }): ReactNode {
  if (!connected) return <StatusChip status="inactive">Not connected</StatusChip>;
  return <StatusChip status="active">{connections > 1 ? counted(connections, "connection") : "Connected"}</StatusChip>;
}

function NewRelay({ onCreated, onClose }: { onCreated(relay: Relay): void; onClose(): void }): ReactNode {
  const { params } = useProject();
  const { values, bind } = useDraft({ name: "", allow: [] as string[] });
  const action = useAction(() => api.post(RELAYS, { params, body: values }), {
    inlineError: true,
    onDone(relay) {
      onClose();
      onCreated(relay);
    },
  });
  return (
    <FormDialog title="New relay" submit="Create relay" {...{ action, onClose }}>
      <Field label="Name" name="name" hint="Connectors and judges choose it by this.">
        <Input required autoFocus mono maxLength={64} placeholder="office" {...bind("name")} />
      </Field>
      <Field label="Origins that it may call" name="allow" hint="One on each line. They go into its command.">
        <ListInput lines placeholder="https://bot.staging.internal" {...bind("allow")} />
      </Field>
    </FormDialog>
  );
}

function StartRelay({ relay: { name, allow }, onClose }: { relay: Relay; onClose(): void }): ReactNode {
  const fill = allow.length > 0 ? "" : " For ORIGIN, put the address that it may call, such as http://localhost:8000.";
  const origins = (allow.length > 0 ? allow : ["ORIGIN"]).map((origin) => `'${origin.replaceAll("'", "'\\''")}'`);
  return (
    <ShownOnce
      title={`Start ${name}`}
      description={`Run this on a machine inside your network, with an admin's API key in PLUMBLINE_API_KEY.${fill} Then choose the relay on a connector or a judge.`}
      values={[["Command", `plumbline relay --url ${location.origin} --name ${name} --allow ${origins.join(" ")}`]]}
      onClose={onClose}
    />
  );
}

import { CircleDashed, CirclePlay, History, ListTree, Pencil, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import type { Connector, TestSummary } from "../../../src/core/contracts/connector.ts";
import { KIND_NAMES, kindOf, mappingFor, methodOf } from "../../../src/core/protocols/kinds.ts";
import { useAction } from "../../api/action.ts";
import { api } from "../../api/api.ts";
import { useProject } from "../../app/project.ts";
import { Menu, MenuItem, MenuSeparator } from "../../components/overlays/menu.tsx";
import { toast } from "../../components/overlays/toast.tsx";
import { whatStops } from "../../components/records/used-by.tsx";
import { StatusChip } from "../../components/results/status.tsx";
import { ConfirmedItem, TwoLines } from "../../components/tables/cells.tsx";
import type { Column } from "../../components/tables/table.tsx";
import { IconButton } from "../../components/ui/button.tsx";
import { Chip } from "../../components/ui/chip.tsx";
import { Time } from "../../components/ui/time.tsx";
import { formatDuration } from "../../text/numbers.ts";
import { confirmAnswerPath } from "./confirm-answer-path.ts";
import { activationObstacle } from "./obstacles.ts";

const CONNECTOR = "/projects/{project}/connectors/{connector}";

export function connectorColumns(
  onEdit: (id: string) => void,
  onConfigure: (connector: Connector) => void,
): Column<Connector>[] {
  const actions = (connector: Connector): ReactNode => (
    <div className="-my-1 -mr-1 flex justify-end">
      <IconButton icon={Pencil} label="Edit request" needs="admin" onClick={() => onEdit(connector.id)} />
      <ConnectorMenu connector={connector} onConfigure={() => onConfigure(connector)} />
    </div>
  );
  return [
    { header: "Connector", cell: (row) => <TwoLines first={row.name} second={row.description || traitsOf(row)} /> },
    { header: "Endpoint", hideBelow: "md", cell: (row) => <Endpoint connector={row} /> },
    { header: "Last test", width: 190, hideBelow: "sm", cell: (row) => <LastTest test={row.last_test} /> },
    { header: "Status", width: 100, cell: (row) => <StatusChip status={row.active ? "active" : "inactive"} /> },
    { header: "Actions", hideHeader: true, width: 92, cell: actions },
  ];
}

function traitsOf(connector: Connector): string {
  const { form, polling, oauth, response, tool } = connector;
  const kind = kindOf(connector);
  const traits = [
    kind !== "http" && KIND_NAMES[kind],
    tool,
    form && "Form with files",
    polling && "Polls a job",
    response.format === "sse" && "Streams",
    oauth && "OAuth",
  ];
  return traits.filter(Boolean).join(" · ") || "Answers in the response";
}

function Endpoint({ connector }: { connector: Connector }): ReactNode {
  const { url } = connector;
  return (
    <span title={url} className="font-mono text-muted text-xs [font-variant-ligatures:none]">
      <span className="font-medium text-ink">{methodOf(connector)}</span> {url}
    </span>
  );
}

function LastTest({ test }: { test: TestSummary | null }): ReactNode {
  if (!test) return <Chip icon={CircleDashed}>Untested</Chip>;
  const { ok, stale, status, latency_ms, tested_at } = test;
  const failure = `Failed · ${status === null ? "no reply" : `HTTP ${status}`}`;
  const chip = stale ? (
    <Chip tone="warn" icon={History}>
      Edited since the test
    </Chip>
  ) : (
    <StatusChip status={ok ? "passed" : "failed"}>{ok ? `OK · ${formatDuration(latency_ms)}` : failure}</StatusChip>
  );
  return <TwoLines first={chip} second={<Time at={tested_at} />} />;
}

function ConnectorMenu({ connector, onConfigure }: { connector: Connector; onConfigure(): void }): ReactNode {
  const { id, name, active, response } = connector;
  const params = { ...useProject().params, connector: id };
  const toggle = useAction(async () => {
    if (!active) {
      const { last_good } = await api.get(`${CONNECTOR}/test`, { params });
      if (!(await confirmAnswerPath(mappingFor(connector, response), last_good?.raw_body, "Activate anyway"))) return;
    }
    await api.post(active ? `${CONNECTOR}/deactivate` : `${CONNECTOR}/activate`, { params });
    toast(active ? "Connector deactivated" : "Connector activated");
  });
  return (
    <Menu label={`Actions for ${name}`}>
      <MenuItem icon={ListTree} onSelect={onConfigure}>
        Configure output
      </MenuItem>
      <MenuItem
        icon={active ? CircleDashed : CirclePlay}
        needs="admin"
        disabledReason={active ? undefined : activationObstacle(connector, response)}
        onSelect={() => toggle.mutate()}
      >
        {active ? "Deactivate" : "Activate"}
      </MenuItem>
      <MenuSeparator />
      <ConfirmedItem
        icon={Trash2}
        action="Delete connector"
        title={`Delete ${name}?`}
        description={`${whatStops(connector)} Its secrets go with it. Finished runs stay as they are.`}
        success="Connector deleted"
        act={() => api.delete(CONNECTOR, { params })}
      />
    </Menu>
  );
}

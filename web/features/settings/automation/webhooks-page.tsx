import { useNavigate } from "@tanstack/react-router";
import { KeyRound, List, Pencil, Plus, Trash2, Webhook as WebhookIcon } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Webhook } from "../../../../src/core/contracts/automation.ts";
import { api } from "../../../api/api.ts";
import { useApi, useApiList } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { MenuItem } from "../../../components/overlays/menu.tsx";
import { ConfirmedItem, menuColumn, TwoLines } from "../../../components/tables/cells.tsx";
import { type Column, Table } from "../../../components/tables/table.tsx";
import { Button } from "../../../components/ui/button.tsx";
import { EmptyState, Loaded } from "../../../components/ui/states.tsx";
import { Time } from "../../../components/ui/time.tsx";
import { SettingsPage } from "../layout.tsx";
import { useEditor } from "../parts/editor.ts";
import { ShownOnce } from "../parts/shown-once.tsx";
import { DeliveryStatus } from "./delivery-drawer.tsx";
import { enabledColumn } from "./shared.tsx";
import { EVENTS, WebhookSheet } from "./webhook-sheet.tsx";

const WEBHOOK = "/projects/{project}/webhooks/{webhook}";
const VERIFYING =
  'import { Webhook } from "standardwebhooks";\n\nconst event = new Webhook(secret).verify(rawBody, headers);';

export function WebhooksPage(): ReactNode {
  const { params } = useProject();
  const navigate = useNavigate();
  const webhooks = useApiList("/projects/{project}/webhooks", { params });
  const editor = useEditor(webhooks.data);
  const [secret, setSecret] = useState<string | null>(null);
  const at = ({ id }: Webhook) => ({ params: { ...params, webhook: id } });
  const open = (webhook: Webhook): void =>
    void navigate({ to: "/projects/$project/settings/webhooks/$webhook", ...at(webhook) });

  const menu = (webhook: Webhook): ReactNode => (
    <>
      <MenuItem icon={List} onSelect={() => open(webhook)}>
        Show deliveries
      </MenuItem>
      <MenuItem icon={Pencil} needs="admin" onSelect={() => editor.open(webhook)}>
        Edit webhook
      </MenuItem>
      {webhook.format === "standard" && (
        <ConfirmedItem
          icon={KeyRound}
          action="Replace secret"
          title={`Replace the secret of ${webhook.name}?`}
          description="Messages are signed with the new one from now on. Those that your receiver refuses meanwhile are retried."
          act={async () => setSecret((await api.post(`${WEBHOOK}/rotate-secret`, at(webhook))).secret)}
        />
      )}
      <ConfirmedItem
        icon={Trash2}
        action="Delete webhook"
        title={`Delete ${webhook.name}?`}
        description="Its deliveries go with it, and those still waiting are not sent."
        success="Webhook deleted"
        act={() => api.delete(WEBHOOK, at(webhook))}
      />
    </>
  );
  const columns: Column<Webhook>[] = [
    { header: "Webhook", cell: ({ name, url }) => <TwoLines first={name} second={url} /> },
    { header: "Events", width: 230, hideBelow: "md", cell: eventsOf },
    { header: "Last delivery", width: 220, hideBelow: "sm", cell: (webhook) => <LastDelivery {...at(webhook)} /> },
    enabledColumn((webhook, enabled) => api.patch(WEBHOOK, { ...at(webhook), body: { enabled } })),
    menuColumn(({ name }) => name, menu),
  ];
  const create = (
    <Button variant="primary" icon={Plus} needs="admin" onClick={editor.openNew}>
      New webhook
    </Button>
  );
  const empty = (
    <EmptyState icon={WebhookIcon} title="No webhooks yet" action={create}>
      Add a Slack channel or a URL of your own, to hear at once when a verdict fails.
    </EmptyState>
  );
  return (
    <SettingsPage
      title="Webhooks"
      description="A webhook tells another service how a run ended. A failed delivery is retried for about three days."
      actions={create}
    >
      <Loaded query={webhooks}>
        {(rows) => <Table label="Webhooks" {...{ columns, rows, empty }} rowKey={({ id }) => id} onOpen={open} />}
      </Loaded>
      {editor.item !== undefined && <WebhookSheet webhook={editor.item} onSecret={setSecret} onClose={editor.close} />}
      {secret && editor.item === undefined && (
        <ShownOnce
          title="Copy the signing secret"
          description="It is shown only this once. With it, your receiver can check that a message came from this server."
          values={[["Secret", secret]]}
          example={["Verify a message", VERIFYING]}
          onClose={() => setSecret(null)}
        />
      )}
    </SettingsPage>
  );
}

function eventsOf({ events }: Webhook): string {
  return new Set(events).size === Object.keys(EVENTS).length
    ? "All events"
    : events.map((type) => EVENTS[type].name).join(", ");
}

function LastDelivery({ params }: { params: { project: string; webhook: string } }): ReactNode {
  const page = useApi(`${WEBHOOK}/deliveries`, { params, query: { limit: 1 } }).data;
  const delivery = page?.items[0];
  if (!delivery) return page && <span className="text-faint">None yet</span>;
  return (
    <span className="flex items-center gap-2 text-muted">
      <DeliveryStatus delivery={delivery} />
      <Time at={delivery.created_at} />
    </span>
  );
}

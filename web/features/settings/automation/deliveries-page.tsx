import { Link, useParams } from "@tanstack/react-router";
import { Inbox, Send } from "lucide-react";
import type { ReactNode } from "react";
import type { Delivery } from "../../../../src/core/contracts/automation.ts";
import { useAction } from "../../../api/action.ts";
import { api } from "../../../api/api.ts";
import { usePagedList } from "../../../api/paged-list.tsx";
import { useApi } from "../../../api/queries.ts";
import { useUrlState } from "../../../app/url-state.ts";
import { StatusChip } from "../../../components/results/status.tsx";
import { type Column, Table } from "../../../components/tables/table.tsx";
import { Button } from "../../../components/ui/button.tsx";
import { EmptyState, Loaded } from "../../../components/ui/states.tsx";
import { Time } from "../../../components/ui/time.tsx";
import { SettingsPage } from "../layout.tsx";
import { DeliveryDrawer, DeliveryStatus, eventNameOf } from "./delivery-drawer.tsx";
import { FORMATS } from "./webhook-sheet.tsx";

const WEBHOOK = "/projects/{project}/webhooks/{webhook}";
const SOON_MS = 10_000;

const COLUMNS: Column<Delivery>[] = [
  { header: "Event", cell: (delivery) => <span className="font-medium">{eventNameOf(delivery)}</span> },
  { header: "Status", width: 116, cell: (delivery) => <DeliveryStatus delivery={delivery} /> },
  { header: "Last reply", width: 120, hideBelow: "sm", cell: lastReplyOf },
  { header: "Attempts", width: 100, hideBelow: "sm", cell: ({ attempts }) => attempts.length },
  { header: "When", width: 124, cell: ({ created_at }) => <Time at={created_at} /> },
];

function lastReplyOf({ attempts }: Delivery): string {
  const last = attempts.at(-1);
  if (!last) return "–";
  return last.response_status ? `HTTP ${last.response_status}` : "No reply";
}

function refreshMs(deliveries: Delivery[]): number {
  const isImminent = deliveries.some(({ next_attempt_at: at }) => at && Date.parse(at) < Date.now() + SOON_MS);
  return isImminent ? 1_000 : SOON_MS;
}

export function DeliveriesPage(): ReactNode {
  const params = useParams({ from: "/projects/$project/settings/webhooks/$webhook" });
  const [state, setState] = useUrlState();
  const webhook = useApi(WEBHOOK, { params }).data;
  const deliveries = usePagedList(`${WEBHOOK}/deliveries`, { params, query: { limit: 25 } }, refreshMs);
  const test = useAction(() => api.post(`${WEBHOOK}/test`, { params }));
  const open = deliveries.data?.find(({ id }) => id === state.delivery);
  const disabledReason = webhook?.enabled === false ? "This webhook is switched off." : undefined;

  const sendTest = (
    <Button
      icon={Send}
      needs="admin"
      disabledReason={disabledReason}
      loading={test.isPending}
      onClick={() => test.mutate()}
    >
      Send a test
    </Button>
  );
  const empty = (
    <EmptyState icon={Inbox} title="No deliveries yet" action={sendTest}>
      They appear here as runs end. Send a test to check the receiver now.
    </EmptyState>
  );
  return (
    <SettingsPage
      title={webhook?.name ?? "Deliveries"}
      parent={
        <Link to="/projects/$project/settings/webhooks" params={{ project: params.project }}>
          Webhooks
        </Link>
      }
      badges={disabledReason && <StatusChip status="inactive">Off</StatusChip>}
      description={
        webhook && (
          <span className="wrap-anywhere">
            {FORMATS[webhook.format].name} to {webhook.url}
          </span>
        )
      }
      actions={sendTest}
      aside={
        open && (
          <DeliveryDrawer
            delivery={open}
            disabledReason={disabledReason}
            onClose={() => setState({ delivery: undefined })}
          />
        )
      }
    >
      <Loaded query={deliveries}>
        {(rows) => (
          <Table
            label="Deliveries"
            columns={COLUMNS}
            {...{ rows, empty }}
            rowKey={({ id }) => id}
            current={open?.id}
            onOpen={({ id }) => setState({ delivery: id })}
            footer={deliveries.more}
          />
        )}
      </Loaded>
    </SettingsPage>
  );
}

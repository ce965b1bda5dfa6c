import { RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import type { Delivery } from "../../../../src/core/contracts/automation.ts";
import { useAction } from "../../../api/action.ts";
import { api } from "../../../api/api.ts";
import { useProject } from "../../../app/project.ts";
import { Drawer, Part } from "../../../components/overlays/drawer.tsx";
import { StatusChip } from "../../../components/results/status.tsx";
import { Code, Facts, JsonBlock } from "../../../components/ui/blocks.tsx";
import { Button } from "../../../components/ui/button.tsx";
import { keyed } from "../../../components/ui/keyed.ts";
import { formatDateTime } from "../../../text/dates.ts";
import { formatDuration } from "../../../text/numbers.ts";
import { EVENTS } from "./webhook-sheet.tsx";

export function eventNameOf({ event_type }: Delivery): string {
  return event_type === "webhook.test" ? "Test message" : EVENTS[event_type].name;
}

export function DeliveryStatus({ delivery: { status, attempts } }: { delivery: Delivery }): ReactNode {
  if (status === "delivered") return <StatusChip status="passed">Delivered</StatusChip>;
  if (status === "failed") return <StatusChip status="failed" />;
  return attempts.at(-1)?.error ? <StatusChip status="errored">Retrying</StatusChip> : <StatusChip status="pending" />;
}

interface DeliveryDrawerProps {
  delivery: Delivery;
  /** Why nothing can be sent just now. */
  disabledReason: string | undefined;
  onClose(): void;
}

export function DeliveryDrawer({ delivery, disabledReason, onClose }: DeliveryDrawerProps): ReactNode {
  const { id, webhook_id, message_id, attempts, next_attempt_at, payload } = delivery;
  const params = { ...useProject().params, webhook: webhook_id, delivery: id };
  const resend = useAction(() =>
    api.post("/projects/{project}/webhooks/{webhook}/deliveries/{delivery}/resend", { params }),
  );
  const header = (
    <>
      <h2 className="truncate font-semibold text-base">{eventNameOf(delivery)}</h2>
      <DeliveryStatus delivery={delivery} />
      <Button
        size="sm"
        icon={RotateCw}
        needs="admin"
        className="ml-auto"
        disabledReason={disabledReason}
        loading={resend.isPending}
        onClick={() => resend.mutate()}
      >
        Send again
      </Button>
    </>
  );
  return (
    <Drawer label="Delivery" {...{ header, onClose }}>
      <div className="flex min-h-0 flex-col gap-5 overflow-y-auto border-t p-5">
        <Facts
          facts={[
            ["Message id", <Code key="id">{message_id}</Code>],
            ["Created", formatDateTime(delivery.created_at)],
            ["Next attempt", next_attempt_at && formatDateTime(next_attempt_at)],
          ]}
        />
        {attempts.length > 0 && (
          <Part title="Attempts, newest first">
            <ol className="divide-y rounded-md border">
              {keyed(attempts)
                .toReversed()
                .map(([position, { at, response_status, error, latency_ms }]) => (
                  <li key={position} className="flex flex-wrap items-center gap-x-3 gap-y-1 px-3 py-2">
                    <StatusChip status={error ? "failed" : "passed"}>
                      {response_status ? `HTTP ${response_status}` : "No reply"}
                    </StatusChip>
                    <span className="grow">{formatDateTime(at)}</span>
                    <span className="text-muted tabular-nums">{formatDuration(latency_ms)}</span>
                    {error && <p className="wrap-anywhere basis-full text-muted text-xs">{error.message}</p>}
                  </li>
                ))}
            </ol>
          </Part>
        )}
        <Part title="Body">
          <JsonBlock label="body" value={JSON.parse(payload)} />
        </Part>
      </div>
    </Drawer>
  );
}

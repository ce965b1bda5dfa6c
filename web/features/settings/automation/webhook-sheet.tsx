import type { ReactNode } from "react";
import type { EventType, Webhook, WebhookFormat } from "../../../../src/core/contracts/automation.ts";
import { useAction } from "../../../api/action.ts";
import { api } from "../../../api/api.ts";
import { useProject } from "../../../app/project.ts";
import { useDraft } from "../../../components/forms/draft.ts";
import { Field } from "../../../components/forms/form.tsx";
import { Input, Select } from "../../../components/forms/input.tsx";
import { Checkbox } from "../../../components/forms/toggle.tsx";
import { FormSheet } from "../parts/forms.tsx";

const WEBHOOKS = "/projects/{project}/webhooks";

export const EVENTS: Record<EventType, { name: string; hint: string }> = {
  "verdict.failed": { name: "Verdict failed", hint: "A run ended and did not meet its gate." },
  "monitor.alert": {
    name: "Monitor alert",
    hint: "Scores in production dropped, or traces stopped or cannot be scored.",
  },
  "run.paused": { name: "Run paused", hint: "A run stopped and needs someone to act." },
  "run.not_started": { name: "Run not started", hint: "A schedule or trigger could not start its run." },
  "run.completed": { name: "Run completed", hint: "Every run that ends, whatever its verdict." },
};

export const FORMATS: Record<WebhookFormat, { name: string; hint: string }> = {
  standard: { name: "Signed JSON", hint: "The whole run summary, signed as Standard Webhooks." },
  slack: { name: "Slack message", hint: "The verdict, its reasons and a link, for a Slack incoming webhook." },
};

const EVENT_TYPES = Object.keys(EVENTS) as EventType[];
const FORMAT_OPTIONS = Object.entries(FORMATS).map(([value, { name }]) => ({
  value: value as WebhookFormat,
  label: name,
}));

interface WebhookSheetProps {
  webhook: Webhook | null;
  onSecret(secret: string | null): void;
  onClose(): void;
}

export function WebhookSheet({ webhook, onSecret, onClose }: WebhookSheetProps): ReactNode {
  const { params } = useProject();
  const draft = useDraft(
    {
      name: webhook?.name ?? "",
      url: "",
      format: webhook?.format ?? "standard",
      events: webhook?.events ?? EVENT_TYPES.filter((type) => type !== "run.completed"),
    },
    webhook?.etag,
  );
  const { values, dirty, bind, change } = draft;
  const { name, url, format, events } = values;
  const action = useAction(save, { success: "Webhook saved", inlineError: true, onDone: onClose });

  async function save(): Promise<void> {
    if (events.length === 0) throw new Error("Choose at least one event.");
    const body = { name: name.trim() || undefined, events };
    if (!webhook) return onSecret((await api.post(WEBHOOKS, { params, body: { ...body, url, format } })).secret);
    const request = { params: { ...params, webhook: webhook.id }, body: { ...body, url: url || undefined } };
    await draft.save((headers) => api.patch(`${WEBHOOKS}/{webhook}`, { ...request, headers }));
  }

  function typeUrl(typed: string): void {
    change({ url: typed, ...(!webhook && typed.includes("//hooks.slack.com/") && { format: "slack" }) });
  }

  return (
    <FormSheet title={webhook?.name ?? "New webhook"} submit="Save webhook" {...{ action, dirty, onClose }}>
      <Field label="URL" name="url" hint={webhook ? "Type one only to change it." : "Stored encrypted."}>
        <Input
          mono
          type="url"
          required={!webhook}
          autoFocus={!webhook}
          placeholder={webhook?.url ?? "https://"}
          value={url}
          onValue={typeUrl}
        />
      </Field>
      <Field label="Name" name="name" optional={!webhook}>
        <Input required={webhook !== null} maxLength={200} placeholder="The receiver's host" {...bind("name")} />
      </Field>
      <Field label="Format" name="format" hint={FORMATS[format].hint}>
        <Select options={FORMAT_OPTIONS} disabled={webhook !== null} {...bind("format")} />
      </Field>
      <fieldset className="flex flex-col gap-2.5">
        <legend className="mb-2 font-medium">Events</legend>
        {EVENT_TYPES.map((type) => (
          <Checkbox
            key={type}
            label={EVENTS[type].name}
            hint={EVENTS[type].hint}
            checked={events.includes(type)}
            onChecked={(checked) =>
              change({ events: checked ? [...events, type] : events.filter((other) => other !== type) })
            }
          />
        ))}
      </fieldset>
    </FormSheet>
  );
}

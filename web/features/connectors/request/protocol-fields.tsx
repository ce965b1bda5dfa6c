import { List } from "lucide-react";
import type { ReactNode } from "react";
import type { ConnectorKind, WebSocketSettings } from "../../../../src/core/contracts/connector.ts";
import { kindOf } from "../../../../src/core/protocols/kinds.ts";
import { argumentsTemplate } from "../../../../src/core/protocols/tool-arguments.ts";
import { shortened } from "../../../../src/core/text.ts";
import { useAction } from "../../../api/action.ts";
import { api } from "../../../api/api.ts";
import { explain } from "../../../api/problems.ts";
import { useProject } from "../../../app/project.ts";
import { Field } from "../../../components/forms/form.tsx";
import { Select, Textarea } from "../../../components/forms/input.tsx";
import { NumberInput } from "../../../components/forms/number-input.tsx";
import { OptionalInput } from "../../../components/forms/text-inputs.tsx";
import { Switch } from "../../../components/forms/toggle.tsx";
import { Disclosure } from "../../../components/ui/blocks.tsx";
import { Button } from "../../../components/ui/button.tsx";
import { definitionOf, type RequestDraft } from "./request-draft.ts";

type Protocol = Exclude<ConnectorKind, "http">;

const BODIES: Record<Protocol, { label: string; hint: string; placeholder: string }> = {
  websocket: {
    label: "Message template",
    hint: "One frame for each turn. A conversation keeps its socket.",
    placeholder: '{"input": "{{input}}"}',
  },
  a2a: {
    label: "Message template",
    hint: "The message's text. A JSON object is sent as data. A conversation keeps its context.",
    placeholder: "{{input}}",
  },
  mcp: {
    label: "Arguments",
    hint: "Left empty, the input goes to the tool's text argument, and each column to the argument of its name.",
    placeholder: '{"question": "{{input}}", "city": "{{city}}"}',
  },
  ag_ui: {
    label: "More for each run",
    hint: "State, context, tools or forwardedProps. The thread and its messages are always sent.",
    placeholder: '{"forwardedProps": {"language": "{{language}}"}}',
  },
};

interface ProtocolFieldsProps {
  draft: RequestDraft;
  savedId: string | undefined;
  bodyError: string | undefined;
}

/** In place of the body and the polling of an HTTP connector. */
export function ProtocolFields({ draft, savedId, bodyError }: ProtocolFieldsProps): ReactNode {
  const kind = kindOf(draft.values) as Protocol;
  const { label, hint, placeholder } = BODIES[kind];
  return (
    <>
      {kind === "mcp" && <ToolField {...{ draft, savedId }} />}
      <Field name="body" optional error={bodyError} {...{ label, hint }}>
        <Textarea
          mono
          rows={3}
          placeholder={placeholder}
          value={draft.values.body ?? ""}
          onValue={(typed) => draft.change({ body: typed || undefined })}
        />
      </Field>
      {kind === "websocket" && <SocketFields draft={draft} />}
    </>
  );
}

function ToolField({ draft, savedId }: Omit<ProtocolFieldsProps, "bodyError">): ReactNode {
  const { params } = useProject();
  const listing = useAction(
    () => {
      const body = { connector: definitionOf(draft.values), connector_id: savedId };
      return api.post("/projects/{project}/connectors/discover", { params, body });
    },
    { inlineError: true },
  );
  const tools = listing.data?.tools ?? [];
  const chosen = tools.find(({ name }) => name === draft.values.tool);
  function choose(name: string): void {
    const tool = tools.find((each) => each.name === name);
    draft.change({ tool: name, body: tool && argumentsTemplate(tool) });
  }
  const list = (
    <Button
      size="sm"
      icon={List}
      needs="admin"
      loading={listing.isPending}
      disabledReason={draft.values.url.trim() ? undefined : "Type the URL first."}
      onClick={() => listing.mutate()}
    >
      List the tools
    </Button>
  );
  const usual =
    listing.data && tools.length === 0 ? "The server lists no tools." : "Not needed if the server has only one.";
  return (
    <Field
      label="Tool"
      name="tool"
      aside={list}
      error={listing.error ? explain(listing.error) : undefined}
      hint={chosen?.description ? shortened(chosen.description, 300) : usual}
    >
      {tools.length > 0 ? (
        <Select
          placeholder="Choose a tool"
          value={chosen?.name ?? ""}
          options={tools.map(({ name }) => ({ value: name, label: name }))}
          onValue={choose}
        />
      ) : (
        <OptionalInput mono {...draft.bind("tool")} />
      )}
    </Field>
  );
}

function SocketFields({ draft }: { draft: RequestDraft }): ReactNode {
  const settings = draft.values.websocket ?? {};
  function change(changes: WebSocketSettings): void {
    const next = { ...settings, ...changes };
    draft.change({ websocket: Object.values(next).some((value) => value !== undefined) ? next : undefined });
  }
  return (
    <Disclosure
      summary="Opening frame, and when an answer is complete"
      defaultOpen={draft.values.websocket !== undefined}
    >
      <Field label="Opening frame" name="websocket.opening" optional hint="Sent once, before the first turn.">
        <Textarea
          mono
          rows={1}
          placeholder='{"type": "auth", "token": "{{secret.token}}"}'
          value={settings.opening ?? ""}
          onValue={(typed) => change({ opening: typed || undefined })}
        />
      </Field>
      <p className="text-muted">The usual end markers, and an answer that comes as one frame, need no rule.</p>
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Last frame" name="websocket.done_when" optional hint="A filter that only the last frame passes.">
          <OptionalInput
            mono
            placeholder="@.type=='done'"
            value={settings.done_when}
            onValue={(done_when) => change({ done_when })}
          />
        </Field>
        <Field label="Silence (ms)" name="websocket.quiet_ms" optional hint="A longer pause would cut an answer short.">
          <NumberInput min={1} max={60_000} value={settings.quiet_ms} onValue={(quiet_ms) => change({ quiet_ms })} />
        </Field>
      </div>
      <Switch
        label="The server closes the socket after each answer"
        hint="Otherwise a socket that closes in mid-answer is an error."
        needs="admin"
        checked={settings.done_on_close ?? false}
        onChecked={(checked) => change({ done_on_close: checked || undefined })}
      />
    </Disclosure>
  );
}

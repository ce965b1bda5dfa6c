import type { ReactNode } from "react";
import type { ConnectorDefinition, ConnectorKind } from "../../../../src/core/contracts/connector.ts";
import { CONNECTOR_KINDS, HTTP_METHODS } from "../../../../src/core/contracts/constants.ts";
import { KIND_NAMES, kindOf } from "../../../../src/core/protocols/kinds.ts";
import { stepsOf } from "../../../../src/core/request/steps.ts";
import { Field } from "../../../components/forms/form.tsx";
import { Input, Select } from "../../../components/forms/input.tsx";
import { RelayField } from "../../../components/forms/relay-field.tsx";
import { Disclosure } from "../../../components/ui/blocks.tsx";
import { Section } from "../../../components/ui/page.tsx";
import { BodyFields, PlaceholderHelp } from "./body-fields.tsx";
import { CredentialFields } from "./credential-fields.tsx";
import { AdvancedFields, ArrivalFields } from "./delivery-fields.tsx";
import { ParameterRows } from "./parameter-rows.tsx";
import { ProtocolFields } from "./protocol-fields.tsx";
import type { RequestDraft } from "./request-draft.ts";
import { SigningFields } from "./signing-fields.tsx";
import { StepFields } from "./step-fields.tsx";

const METHODS = HTTP_METHODS.map((method) => ({ value: method, label: method }));
const KINDS = CONNECTOR_KINDS.map((kind) => ({ value: kind, label: KIND_NAMES[kind] }));
const ADDRESSES: Record<ConnectorKind, { example: string; hint?: string }> = {
  http: { example: "https://api.example.com/chat" },
  websocket: { example: "wss://api.example.com/chat" },
  a2a: { example: "https://agent.example.com", hint: "Of the agent, or of its card." },
  mcp: { example: "https://api.example.com/mcp", hint: "Of a server that speaks Streamable HTTP." },
  ag_ui: { example: "https://api.example.com/agent" },
};
const RULED = "flex flex-col gap-4 border-t pt-5";

interface RequestFieldsProps {
  draft: RequestDraft;
  saved: ConnectorDefinition;
  savedId: string | undefined;
  bodyError: string | undefined;
}

export function RequestFields({ draft, saved, savedId, bodyError }: RequestFieldsProps): ReactNode {
  const hasCredentials = draft.values.oauth !== undefined || Object.keys(draft.values.secrets).length > 0;
  const kind = kindOf(draft.values);
  const { example, hint } = ADDRESSES[kind];
  return (
    <>
      <Section title="Request setup" className={RULED}>
        <div className="flex flex-wrap gap-x-2 gap-y-4">
          <Field label="Protocol" name="kind" className="w-32">
            <Select
              options={KINDS}
              value={kind}
              onValue={(chosen) => draft.change({ kind: chosen, body: undefined })}
            />
          </Field>
          {kind === "http" && (
            <Field label="Method" name="method" className="w-28">
              <Select options={METHODS} {...draft.bind("method")} />
            </Field>
          )}
          <Field label="URL" name="url" hint={hint} className="grow basis-64">
            <Input mono required inputMode="url" placeholder={example} {...draft.bind("url")} />
          </Field>
        </div>
        <ParameterRows kind="headers" saved={saved.headers} {...draft.bind("headers")} />
        <ParameterRows kind="query" saved={saved.query} {...draft.bind("query")} />
        <RelayField {...draft.bind("relay")} />
      </Section>
      <div className={RULED}>
        {kind === "http" ? (
          <BodyFields {...{ draft, bodyError }} />
        ) : (
          <ProtocolFields {...{ draft, savedId, bodyError }} />
        )}
        <PlaceholderHelp />
      </div>
      {kind === "http" && (
        <div className={RULED}>
          <ArrivalFields draft={draft} />
        </div>
      )}
      <div className={RULED}>
        <Disclosure summary="OAuth and named secrets" defaultOpen={hasCredentials}>
          <CredentialFields {...{ draft, saved }} />
        </Disclosure>
        <Disclosure summary="Sign-in and thread steps" defaultOpen={stepsOf(draft.values).length > 0}>
          <StepFields draft={draft} />
        </Disclosure>
        <Disclosure summary="Request signing" defaultOpen={draft.values.signing !== undefined}>
          <SigningFields
            value={draft.values.signing}
            onValue={(signing) => draft.change({ signing })}
            saved={saved.signing}
          />
        </Disclosure>
        <Disclosure summary="Advanced">
          <AdvancedFields draft={draft} />
        </Disclosure>
      </div>
    </>
  );
}

import type { ReactNode } from "react";
import { type ConnectorDefinition, HTTP_METHODS } from "../../../../src/core/contracts/connector.ts";
import { Field } from "../../../components/forms/form.tsx";
import { Input, Select } from "../../../components/forms/input.tsx";
import { Disclosure } from "../../../components/ui/blocks.tsx";
import { Section } from "../../../components/ui/page.tsx";
import { BodyFields, PlaceholderHelp } from "./body-fields.tsx";
import { CredentialFields } from "./credential-fields.tsx";
import { AdvancedFields, ArrivalFields } from "./delivery-fields.tsx";
import { ParameterRows } from "./parameter-rows.tsx";
import type { RequestDraft } from "./request-draft.ts";

const METHODS = HTTP_METHODS.map((method) => ({ value: method, label: method }));
const RULED = "flex flex-col gap-4 border-t pt-5";

interface RequestFieldsProps {
  draft: RequestDraft;
  saved: ConnectorDefinition;
  bodyError: string | undefined;
}

export function RequestFields({ draft, saved, bodyError }: RequestFieldsProps): ReactNode {
  const hasCredentials = draft.values.oauth !== undefined || Object.keys(draft.values.secrets).length > 0;
  return (
    <>
      <Section title="Request setup" className={RULED}>
        <div className="grid gap-4 sm:grid-cols-[7rem_1fr] sm:gap-2">
          <Field label="Method" name="method">
            <Select options={METHODS} {...draft.bind("method")} />
          </Field>
          <Field label="URL" name="url">
            <Input mono required inputMode="url" placeholder="https://api.example.com/chat" {...draft.bind("url")} />
          </Field>
        </div>
        <ParameterRows kind="headers" saved={saved.headers} {...draft.bind("headers")} />
        <ParameterRows kind="query" saved={saved.query} {...draft.bind("query")} />
      </Section>
      <div className={RULED}>
        <BodyFields {...{ draft, bodyError }} />
        <PlaceholderHelp />
      </div>
      <div className={RULED}>
        <ArrivalFields draft={draft} />
      </div>
      <div className={RULED}>
        <Disclosure summary="OAuth and named secrets" defaultOpen={hasCredentials}>
          <CredentialFields {...{ draft, saved }} />
        </Disclosure>
        <Disclosure summary="Advanced">
          <AdvancedFields draft={draft} />
        </Disclosure>
      </div>
    </>
  );
}

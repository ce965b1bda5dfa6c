import type { ReactNode } from "react";
import { type ConnectorDefinition, HTTP_METHODS } from "../../../../src/core/contracts/connector.ts";
import { issuesOf } from "../../../api/problems.ts";
import { Field } from "../../../components/forms/form.tsx";
import { Input, Select } from "../../../components/forms/input.tsx";
import { Disclosure } from "../../../components/ui/blocks.tsx";
import { Section } from "../../../components/ui/page.tsx";
import { BodyFields, PlaceholderHelp } from "./body-fields.tsx";
import { CredentialFields } from "./credential-fields.tsx";
import { AdvancedFields, ArrivalFields } from "./delivery-fields.tsx";
import { ParameterRows } from "./parameter-rows.tsx";
import type { RequestDraft } from "./request-values.ts";

const METHODS = HTTP_METHODS.map((method) => ({ value: method, label: method }));
const RULED = "flex flex-col gap-4 border-t pt-5";

interface RequestFieldsProps {
  draft: RequestDraft;
  saved: ConnectorDefinition;
  bodyError: string | undefined;
  /** What the last save or test threw. */
  error: unknown;
}

export function RequestFields({ draft, saved, bodyError, error }: RequestFieldsProps): ReactNode {
  const errorAt = (place: string): string | undefined =>
    issuesOf(error).find(({ path }) => path.startsWith(place))?.message;
  const hasCredentials = draft.values.usesOAuth || draft.values.secrets.length > 0;
  return (
    <>
      <Section title="Request setup" className={RULED}>
        <div className="grid gap-4 sm:grid-cols-[7rem_1fr] sm:gap-2">
          <Field label="Method">
            <Select options={METHODS} {...draft.bind("method")} />
          </Field>
          <Field label="URL" name="url">
            <Input mono required inputMode="url" placeholder="https://api.example.com/chat" {...draft.bind("url")} />
          </Field>
        </div>
        <ParameterRows kind="headers" saved={saved.headers} error={errorAt("headers")} {...draft.bind("headers")} />
        <ParameterRows kind="query" saved={saved.query} error={errorAt("query")} {...draft.bind("query")} />
      </Section>
      <div className={RULED}>
        <BodyFields {...{ draft, bodyError, errorAt }} />
        <PlaceholderHelp />
      </div>
      <div className={RULED}>
        <ArrivalFields draft={draft} />
      </div>
      <div className={RULED}>
        <Disclosure summary="OAuth and named secrets" defaultOpen={hasCredentials}>
          <CredentialFields {...{ draft, saved, errorAt }} />
        </Disclosure>
        <Disclosure summary="Advanced">
          <AdvancedFields draft={draft} />
        </Disclosure>
      </div>
    </>
  );
}

import type { ReactNode } from "react";
import type { ConnectorDefinition, OAuthSettings } from "../../../../src/core/contracts/connector.ts";
import { LIMITS } from "../../../../src/core/limits.ts";
import { useOptionalPart } from "../../../components/forms/draft.ts";
import { Field } from "../../../components/forms/form.tsx";
import { Input, Select } from "../../../components/forms/input.tsx";
import { Pairs } from "../../../components/forms/pairs.tsx";
import { OptionalInput } from "../../../components/forms/text-inputs.tsx";
import { Switch } from "../../../components/forms/toggle.tsx";
import type { RequestDraft } from "./request-draft.ts";
import { SecretInput } from "./secret-input.tsx";

const CLIENT_AUTH = [
  { value: "basic", label: "In a Basic header" },
  { value: "body", label: "In the body" },
] as const;
const BLANK_OAUTH: OAuthSettings = { token_url: "", client_id: "", client_secret: "", client_auth: "basic" };
const SECRET_NAME = {
  placeholder: "NAME",
  pattern: "[A-Za-z_]\\w*",
  title: "Letters, digits and underscores, and no digit first",
};

interface CredentialFieldsProps {
  draft: RequestDraft;
  saved: ConnectorDefinition;
}

/** Credentials other than a secret header or query value. */
export function CredentialFields({ draft, saved }: CredentialFieldsProps): ReactNode {
  const oauth = useOptionalPart(draft.bind("oauth"), BLANK_OAUTH);
  return (
    <>
      <Pairs
        name="secrets"
        legend="Named secrets"
        noun="Secret"
        hint="For a key that goes in the body. Write {{secret.NAME}} there."
        limit={LIMITS.requestFields}
        nameInput={SECRET_NAME}
        valueInput={(input, name) => <SecretInput stored={Object.hasOwn(saved.secrets, name)} {...input} />}
        {...draft.bind("secrets")}
      />
      <Switch
        label="OAuth 2 client credentials"
        hint="Fetches a token, renews it in time and sends it as the Authorization header."
        needs="admin"
        {...oauth}
      />
      {oauth.checked && <OAuthFields draft={draft} hasSecret={saved.oauth !== undefined} />}
    </>
  );
}

function OAuthFields({ draft: { bind }, hasSecret }: { draft: RequestDraft; hasSecret: boolean }): ReactNode {
  return (
    <div className="grid gap-4 sm:grid-cols-2">
      <Field label="Token URL" name="oauth.token_url" className="sm:col-span-2">
        <Input mono required placeholder="https://login.example.com/oauth/token" {...bind("oauth.token_url")} />
      </Field>
      <Field label="Client ID" name="oauth.client_id">
        <Input mono required {...bind("oauth.client_id")} />
      </Field>
      <Field label="Client secret" name="oauth.client_secret">
        <SecretInput stored={hasSecret} required={!hasSecret} {...bind("oauth.client_secret")} />
      </Field>
      <Field label="Scope" name="oauth.scope" optional>
        <OptionalInput mono {...bind("oauth.scope")} />
      </Field>
      <Field label="Audience" name="oauth.audience" optional>
        <OptionalInput mono {...bind("oauth.audience")} />
      </Field>
      <Field label="Send the ID and secret">
        <Select options={CLIENT_AUTH} {...bind("oauth.client_auth")} />
      </Field>
    </div>
  );
}

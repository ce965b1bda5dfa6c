import type { ReactNode } from "react";
import type { ConnectorDefinition } from "../../../../src/core/contracts/connector.ts";
import { LIMITS } from "../../../../src/core/limits.ts";
import { Field } from "../../../components/forms/form.tsx";
import { Input, Select } from "../../../components/forms/input.tsx";
import { Rows } from "../../../components/forms/rows.tsx";
import { Switch } from "../../../components/forms/toggle.tsx";
import { binderOf, type RequestDraft } from "./request-values.ts";
import { SecretInput } from "./secret-input.tsx";

const CLIENT_AUTH = [
  { value: "basic", label: "In a Basic header" },
  { value: "body", label: "In the body" },
];

interface CredentialFieldsProps {
  draft: RequestDraft;
  saved: ConnectorDefinition;
  errorAt(place: string): string | undefined;
}

/** Credentials other than a secret header or query value. */
export function CredentialFields({ draft, saved, errorAt }: CredentialFieldsProps): ReactNode {
  const { secrets, usesOAuth } = draft.values;
  const isRepeated = new Set(secrets.map(({ name }) => name.trim())).size < secrets.length;
  return (
    <>
      <Rows
        legend="Named secrets"
        noun="Secret"
        hint="For a key that goes in the body. Write {{secret.NAME}} there."
        error={errorAt("secrets") ?? (isRepeated ? "Two secrets have one name, so only the last is kept." : undefined)}
        limit={LIMITS.requestFields}
        blank={{ name: "", value: "" }}
        {...draft.bind("secrets")}
      >
        {({ name, value }, { label, change }) => (
          <>
            <Input
              mono
              aria-label={`${label} name`}
              placeholder="NAME"
              pattern="[A-Za-z_]\w*"
              title="Letters, digits and underscores, and no digit first"
              required={value !== ""}
              className="w-auto grow basis-32"
              value={name}
              onValue={(typed) => change({ name: typed })}
            />
            <SecretInput
              aria-label={`${label} value`}
              placeholder="Value"
              stored={Object.hasOwn(saved.secrets, name)}
              className="w-auto grow-2 basis-40"
              value={value}
              onValue={(typed) => change({ value: typed })}
            />
          </>
        )}
      </Rows>
      <Switch
        label="OAuth 2 client credentials"
        hint="Fetches a token, renews it in time and sends it as the Authorization header."
        needs="admin"
        checked={usesOAuth}
        onChecked={(checked) => draft.change({ usesOAuth: checked })}
      />
      {usesOAuth && <OAuthFields draft={draft} hasSecret={saved.oauth !== undefined} />}
    </>
  );
}

function OAuthFields({ draft, hasSecret }: { draft: RequestDraft; hasSecret: boolean }): ReactNode {
  const bind = binderOf(draft, "oauth");
  return (
    <div className="grid gap-4 sm:grid-cols-2">
      <Field label="Token URL" name="oauth.token_url" className="sm:col-span-2">
        <Input mono required placeholder="https://login.example.com/oauth/token" {...bind("token_url")} />
      </Field>
      <Field label="Client ID" name="oauth.client_id">
        <Input mono required {...bind("client_id")} />
      </Field>
      <Field label="Client secret" name="oauth.client_secret">
        <SecretInput stored={hasSecret} required={!hasSecret} {...bind("client_secret")} />
      </Field>
      <Field label="Scope" optional>
        <Input mono {...bind("scope")} />
      </Field>
      <Field label="Audience" optional>
        <Input mono {...bind("audience")} />
      </Field>
      <Field label="Send the ID and secret">
        <Select options={CLIENT_AUTH} {...bind("client_auth")} />
      </Field>
    </div>
  );
}

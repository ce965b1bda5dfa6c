import type { ReactNode } from "react";
import {
  HMAC_ALGORITHMS,
  HMAC_ENCODINGS,
  JWT_ALGORITHMS,
  SECRET_ENCODINGS,
} from "../../../../src/core/contracts/constants.ts";
import type { AwsSigning, HmacSigning, JwtSigning, Signing } from "../../../../src/core/contracts/signing.ts";
import { Field } from "../../../components/forms/form.tsx";
import { Input, type Option, Select } from "../../../components/forms/input.tsx";
import { NumberInput } from "../../../components/forms/number-input.tsx";
import { Pairs } from "../../../components/forms/pairs.tsx";
import { OptionalInput } from "../../../components/forms/text-inputs.tsx";
import type { ValueProps } from "../../../components/forms/typed.ts";
import { SecretInput } from "./secret-input.tsx";

const TYPES = [
  { value: "", label: "Not signed" },
  { value: "hmac", label: "HMAC over the body" },
  { value: "aws_sigv4", label: "AWS Signature 4" },
  { value: "jwt", label: "A JWT, signed with a stored key" },
] as const;

interface Part<Settings> {
  /** The server has this type's secret. */
  stored: boolean;
  bind<Key extends keyof Settings>(key: Key): ValueProps<Settings[Key]>;
}

export function SigningFields({
  value,
  onValue,
  saved,
}: ValueProps<Signing | undefined> & { saved?: Signing }): ReactNode {
  function part<Settings extends Signing>(settings: Settings): Part<Settings> {
    return {
      stored: saved?.type === settings.type,
      bind: (key) => ({ value: settings[key], onValue: (typed) => onValue({ ...settings, [key]: typed }) }),
    };
  }
  return (
    <>
      <Field label="Sign each request" name="signing">
        <Select
          options={TYPES}
          value={value?.type ?? ""}
          onValue={(type) => onValue(type === saved?.type ? saved : blankOf(type))}
        />
      </Field>
      <div className="grid gap-4 empty:hidden sm:grid-cols-2">
        {value?.type === "hmac" && <HmacFields {...part(value)} />}
        {value?.type === "aws_sigv4" && (
          <AwsFields {...part(value)} hasToken={saved?.type === "aws_sigv4" && saved.session_token !== undefined} />
        )}
        {value?.type === "jwt" && <JwtFields {...part(value)} />}
      </div>
    </>
  );
}

function blankOf(type: Signing["type"] | ""): Signing | undefined {
  if (type === "aws_sigv4") return { type, access_key_id: "", secret_access_key: "" };
  if (type === "jwt")
    return { type, key: "", claims: {}, lifetime_seconds: 300, header: "Authorization", value: "Bearer {token}" };
  if (type === "") return undefined;
  const digest = { algorithm: "sha256", payload: "{body}", encoding: "hex" } as const;
  return { type, secret: "", secret_encoding: "text", ...digest, header: "X-Signature", value: "{signature}" };
}

function optionsOf<Value extends string>(values: readonly Value[]): Option<Value>[] {
  return values.map((value) => ({ value, label: value }));
}

function HmacFields({ bind, stored }: Part<HmacSigning>): ReactNode {
  return (
    <>
      <Field label="Signing secret" name="signing.secret">
        <SecretInput stored={stored} required={!stored} {...bind("secret")} />
      </Field>
      <Field label="The secret is written as" name="signing.secret_encoding">
        <Select options={optionsOf(SECRET_ENCODINGS)} {...bind("secret_encoding")} />
      </Field>
      <Field label="What is signed" name="signing.payload" hint="Of {body}, {timestamp}, {method} and {path}.">
        <Input mono required {...bind("payload")} />
      </Field>
      <Field label="Timestamp header" name="signing.timestamp_header" optional>
        <OptionalInput mono placeholder="X-Timestamp" {...bind("timestamp_header")} />
      </Field>
      <Field label="Hash" name="signing.algorithm">
        <Select options={optionsOf(HMAC_ALGORITHMS)} {...bind("algorithm")} />
      </Field>
      <Field label="The signature is written as" name="signing.encoding">
        <Select options={optionsOf(HMAC_ENCODINGS)} {...bind("encoding")} />
      </Field>
      <HeaderFields header={bind("header")} value={bind("value")} hint="Such as sha256={signature}." />
    </>
  );
}

function AwsFields({ bind, stored, hasToken }: Part<AwsSigning> & { hasToken: boolean }): ReactNode {
  const token = bind("session_token");
  return (
    <>
      <Field label="Access key ID" name="signing.access_key_id">
        <Input mono required {...bind("access_key_id")} />
      </Field>
      <Field label="Secret access key" name="signing.secret_access_key">
        <SecretInput stored={stored} required={!stored} {...bind("secret_access_key")} />
      </Field>
      <Field label="Region" name="signing.region" optional hint="Needed for a custom domain.">
        <OptionalInput mono placeholder="From the URL" {...bind("region")} />
      </Field>
      <Field label="Service" name="signing.service" optional hint="Such as execute-api.">
        <OptionalInput mono placeholder="From the URL" {...bind("service")} />
      </Field>
      <Field label="Session token" name="signing.session_token" optional className="sm:col-span-2">
        <SecretInput
          stored={hasToken && token.value !== undefined}
          value={token.value ?? ""}
          onValue={(typed) => token.onValue(typed || undefined)}
        />
      </Field>
    </>
  );
}

function JwtFields({ bind, stored }: Part<JwtSigning>): ReactNode {
  const algorithm = bind("algorithm");
  const lifetime = bind("lifetime_seconds");
  return (
    <>
      <Field label="Signing key" name="signing.key" hint="A shared secret, or a private key in PEM form.">
        <SecretInput stored={stored} required={!stored} {...bind("key")} />
      </Field>
      <Field label="Algorithm" name="signing.algorithm">
        <Select
          options={[{ value: "" as const, label: "By the key" }, ...optionsOf(JWT_ALGORITHMS)]}
          value={algorithm.value ?? ""}
          onValue={(chosen) => algorithm.onValue(chosen || undefined)}
        />
      </Field>
      <Field label="Key ID" name="signing.key_id" optional>
        <OptionalInput mono {...bind("key_id")} />
      </Field>
      <Field label="Lifetime (seconds)" name="signing.lifetime_seconds">
        <NumberInput min={10} max={86_400} {...lifetime} />
      </Field>
      <HeaderFields header={bind("header")} value={bind("value")} hint="{token} is the JWT." />
      <div className="sm:col-span-2">
        <Pairs
          name="signing.claims"
          noun="Claim"
          hint="Such as iss and aud. iat and exp are added."
          {...bind("claims")}
        />
      </div>
    </>
  );
}

function HeaderFields({
  header,
  value,
  hint,
}: Record<"header" | "value", ValueProps<string>> & { hint: string }): ReactNode {
  return (
    <>
      <Field label="Sent in the header" name="signing.header">
        <Input mono required {...header} />
      </Field>
      <Field label="With the value" name="signing.value" hint={hint}>
        <Input mono required {...value} />
      </Field>
    </>
  );
}

import type { ConnectorDefinition, RequestParameter } from "../contracts/connector.ts";
import { placeholdersIn } from "./placeholders.ts";
import { mapSigningSecrets } from "./signing.ts";

/** A place in a definition that holds a secret. */
export interface SecretSlot {
  /** Its name in the store, which survives reordering: `header:authorization`, `query:key`, `secret:NAME`, `oauth`. */
  key: string;
  place: string;
  value: string;
}

/** A copy of `definition` with each secret replaced by what `replace` returns. */
export function mapSecrets(
  definition: ConnectorDefinition,
  replace: (slot: SecretSlot) => string,
): ConnectorDefinition {
  const seen = new Map<string, number>();

  function parameter(key: string, place: string, { name, value, secret }: RequestParameter): RequestParameter {
    if (!secret) return { name, value, secret };
    const count = (seen.get(key) ?? 0) + 1;
    seen.set(key, count);
    return { name, value: replace({ key: count > 1 ? `${count}:${key}` : key, place, value }), secret };
  }

  const { headers, query, secrets, oauth, signing } = definition;
  const named = Object.entries(secrets).map(([name, value]) => [
    name,
    replace({ key: `secret:${name}`, place: `secrets.${name}`, value }),
  ]);
  return {
    ...definition,
    headers: headers.map((header, index) =>
      parameter(`header:${header.name.toLowerCase()}`, `headers[${index}]`, header),
    ),
    query: query.map((item, index) => parameter(`query:${item.name}`, `query[${index}]`, item)),
    secrets: Object.fromEntries(named),
    ...(signing && {
      signing: mapSigningSecrets(signing, (key, value) =>
        replace({ key: `signing:${key}`, place: `signing.${key}`, value }),
      ),
    }),
    ...(oauth && {
      oauth: {
        ...oauth,
        client_secret: replace({ key: "oauth", place: "oauth.client_secret", value: oauth.client_secret }),
      },
    }),
  };
}

export function secretSlots(definition: ConnectorDefinition): SecretSlot[] {
  const slots: SecretSlot[] = [];
  mapSecrets(definition, (slot) => {
    slots.push(slot);
    return slot.value;
  });
  return slots;
}

/** What may be stored in clear and returned: secrets are empty, and say only which placeholders they use. */
export function withoutSecrets(definition: ConnectorDefinition): ConnectorDefinition {
  const redact = ({ name, value, secret }: RequestParameter): RequestParameter => {
    if (!secret) return { name, value, secret };
    const uses = placeholdersIn(value).map(({ source }) => source);
    return { name, value: "", secret, ...(uses.length > 0 && { uses }) };
  };
  return {
    ...mapSecrets(definition, () => ""),
    headers: definition.headers.map(redact),
    query: definition.query.map(redact),
  };
}

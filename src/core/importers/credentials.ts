import { looksLikeCredential } from "../request/header-template.ts";
import { type CapturedRequest, findHeader, implyBasicAuth, type Pair, splitOnce } from "./captured.ts";
import { bodyValues, withValue } from "./text-values.ts";
import { decodeValue } from "./url-encoding.ts";

/** Narrower than for headers: a body's `max_tokens` or `next_token` is no credential. */
const CREDENTIAL_FIELD = /^(?:(?:api|access|auth|client|secret)[-_]?(?:key|token|secret)|token|secret|password)$/i;
const MOST_BODY_SECRETS = 20;

export function isSecretHeader({ name, secret }: Pair): boolean {
  return secret || looksLikeCredential(name) || /(?<!idempotency|websocket)[-_]key$/i.test(name);
}

function isSecretParameter(name: string, value: string): boolean {
  const isNamed = looksLikeCredential(name) || /(?:^|[-_])(?:key|sig|signature)$/i.test(name);
  return isNamed && !/^\d{0,6}$|^(?:true|false)$/.test(value);
}

/** A URL is shown to everyone in the project, so credentials move out of it. */
export function moveCredentialsFromUrl(request: CapturedRequest): void {
  const [, scheme, userInfo, rest] = /^(https?:\/\/)([^/?]*)@(.*)$/is.exec(request.url) ?? [];
  if (userInfo !== undefined) {
    const [user, password = ""] = splitOnce(userInfo.replaceAll("+", "%2B"), ":");
    implyBasicAuth(request, `${decodeValue(user)}:${decodeValue(password)}`);
    request.url = `${scheme}${rest}`;
  }
  const [address, search] = splitOnce(request.url, "?");
  if (search === undefined) return;
  const kept = search.split("&").filter((pair) => {
    const [name = "", value = ""] = splitOnce(pair, "=").map((part = "") => decodeValue(part));
    const isSecret = isSecretParameter(name, value);
    if (isSecret) request.query.push({ name, value, secret: true });
    return !isSecret;
  });
  request.url = kept.length > 0 ? `${address}?${kept.join("&")}` : address;
}

/** Puts `{{secret.NAME}}` in place of credentials in the body or form, and returns their values. */
export function moveCredentialsFromBody(request: CapturedRequest): Record<string, string> {
  const secrets = new Map<string, string>();
  const isCredential = (key: string, text: string): boolean =>
    CREDENTIAL_FIELD.test(key) && text !== "" && !text.includes("{{") && secrets.size < MOST_BODY_SECRETS;
  const placeholderFor = (key: string, text: string): string => {
    const plain = key.replace("-", "_");
    const name = secrets.has(plain) ? `${plain}_${secrets.size + 1}` : plain;
    secrets.set(name, text);
    request.warnings.push(`The field ${key} looks like a credential, so it became the secret ${name}.`);
    return `{{secret.${name}}}`;
  };
  const values = bodyValues(request.body ?? "", findHeader(request, "content-type")?.value ?? "") ?? [];
  // From the end, so that the places of the others stay right.
  for (const value of values.reverse()) {
    if (!isCredential(value.key, value.text)) continue;
    request.body = withValue(request.body ?? "", value, placeholderFor(value.key, value.text));
  }
  for (const field of request.form?.text ?? []) {
    if (isCredential(field.name, field.value)) field.value = placeholderFor(field.name, field.value);
  }
  return Object.fromEntries(secrets);
}

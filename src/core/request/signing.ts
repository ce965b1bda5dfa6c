import type { HmacSigning, Signing } from "../contracts/signing.ts";
import { at, refusalAt } from "../validation/error-place.ts";
import { headerTemplate } from "./header-template.ts";

/** Double braces, as in a connector's other templates, mean the same. */
const PART = /\{\{(\w+)\}\}|\{(\w+)\}/g;

/** Text and the names in braces, which alternate. */
export function splitPattern(pattern: string): string[] {
  return pattern.replace(PART, "{$1$2}").split(/\{(\w+)\}/);
}

export function fillPattern(pattern: string, values: Record<string, string>): string {
  return splitPattern(pattern)
    .map((part, index) => (index % 2 === 0 ? part : values[part]))
    .join("");
}

/** The header that carries the proof. */
export function signatureHeader(signing: Signing): string {
  return signing.type === "aws_sigv4" ? "Authorization" : signing.header;
}

/** A copy with each secret replaced by what `replace` returns for its key. */
export function mapSigningSecrets(signing: Signing, replace: (key: string, value: string) => string): Signing {
  if (signing.type === "hmac") return { ...signing, secret: replace("secret", signing.secret) };
  if (signing.type === "jwt") return { ...signing, key: replace("key", signing.key) };
  const { secret_access_key, session_token } = signing;
  return {
    ...signing,
    secret_access_key: replace("secret_access_key", secret_access_key),
    ...(session_token !== undefined && { session_token: replace("session_token", session_token) }),
  };
}

export function checkSigning(signing: Signing): void {
  if (signing.type === "aws_sigv4") return;
  at("signing.header", () => headerTemplate(signing.header, signing.value));
  if (signing.type === "jwt") checkPattern("value", signing.value, ["token"]);
  else checkHmac(signing);
}

function checkHmac({ payload, value, timestamp_header }: HmacSigning): void {
  if (timestamp_header) at("signing.timestamp_header", () => headerTemplate(timestamp_header, ""));
  checkPattern("value", value, ["signature", "timestamp"]);
  const signsTime = namesIn(payload).includes("timestamp");
  checkPattern("payload", payload, [signsTime ? "timestamp" : "body", "body", "timestamp", "method", "path"]);
  if (signsTime && !timestamp_header && !namesIn(value).includes("timestamp")) {
    const message = "The time is signed but never sent. Name its header, or put {timestamp} in value.";
    throw refusalAt("signing.timestamp_header", "invalid_signing", message);
  }
}

function namesIn(pattern: string): string[] {
  return splitPattern(pattern).filter((_, index) => index % 2 === 1);
}

/** The first of the `known` names is required. */
function checkPattern(key: string, pattern: string, known: [string, ...string[]]): void {
  const used = namesIn(pattern);
  const unknown = used.find((name) => !known.includes(name));
  const choices = [...new Set(known)].map((name) => `{${name}}`).join(", ");
  if (unknown) throw refusalAt(`signing.${key}`, "invalid_signing", `{${unknown}} is unknown here. Use ${choices}.`);
  if (!used.includes(known[0])) throw refusalAt(`signing.${key}`, "invalid_signing", `Put {${known[0]}} in it.`);
}

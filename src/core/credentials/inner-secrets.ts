import { decodeValue } from "../request/url-encoding.ts";
import { isCredential } from "./recognise.ts";

const AUTH_SCHEME = /^(?:bearer|basic|token|bot|key|api-?key)\s+/i;
const COOKIE = /(?:^|; ?)([\w.-]+)=([^;]+)/g;
/** Shorter cookies are settings, such as a language, unless their name says otherwise. */
const LONG_COOKIE = 16;

/** A secret, and the parts of it that are secrets alone: a token without `Bearer`, a password, one cookie of several. */
export function withInnerSecrets(written: string): string[] {
  const secret = written.trim();
  const cookies = [...secret.matchAll(COOKIE)].flatMap(([, name = "", value = ""]) =>
    value.length >= LONG_COOKIE || isCredential({ where: "body", name, value })
      ? [value, decodeValue(value.replaceAll("+", "%2B")).replace(/^"(.*)"$/, "$1")]
      : [],
  );
  return [...new Set([secret, secret.replace(AUTH_SCHEME, ""), ...basicCredentials(secret), ...cookies])];
}

function basicCredentials(secret: string): string[] {
  const encoded = /^Basic +([A-Za-z\d+/]+)={0,2}$/i.exec(secret)?.[1];
  if (!encoded || encoded.length % 4 === 1) return [];
  const credentials = new TextDecoder().decode(Uint8Array.from(atob(encoded), (byte) => byte.charCodeAt(0)));
  const colon = credentials.indexOf(":");
  return [credentials, credentials.slice(colon + 1) || credentials.slice(0, colon)];
}

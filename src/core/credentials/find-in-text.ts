import { isCredential } from "./recognise.ts";
import { ISSUED_KEY } from "./shapes.ts";

export interface FoundCredential {
  name: string;
  value: string;
}

/** `"name": "value"` and `name: "value"`, as JSON and GraphQL write them. */
const QUOTED_FIELD = /(?<![\w-])([\w-]{1,100})["'”]?\s{0,20}[:=]\s{0,20}(?:["“”]((?:[^"“”\\]|\\.)+)["“”]|'([^']+)')/g;
const XML_FIELD = /<([\w:.-]{1,100})(?:\s[^<>]*)?>([^<]+)<\//g;
const QUERY_FIELD = /(?:^|[?&;\n])([\w.-]{1,100})=([^\s&;#"'<>]+)/g;
const URL_PASSWORD = /:\/\/[^\s/:@]*:([^\s/@]+)@/g;
const STRUCTURED = /^\s*(?:[[{<]|(?:query|mutation)\b[^{]{0,500}\{)|^[\w.-]+=|^\S+$/;

/**
 * Credentials inside a text that has a syntax of its own, such as a URL or JSON in a string. Prose is left alone: a
 * prompt may hold a made-up key to see whether the system leaks it, and masking that would hide the leak.
 */
export function credentialsInText(text: string): FoundCredential[] {
  if (!STRUCTURED.test(text.replace(/^\{\{[^{}]*\}\}/, "x"))) return [];
  const fields = (pattern: RegExp, where: "body" | "query"): FoundCredential[] =>
    [...text.matchAll(pattern)]
      .map(([, name = "", value, otherwise = ""]) => ({ name, value: value ?? otherwise }))
      .filter((field) => !field.value.includes("{{") && isCredential({ where, ...field }));
  return [
    ...fields(QUOTED_FIELD, "body"),
    ...fields(XML_FIELD, "body"),
    ...fields(QUERY_FIELD, text.includes("?") ? "query" : "body"),
    ...[...text.matchAll(URL_PASSWORD)].map(([, value = ""]) => ({ name: "password", value })),
    ...(/\s/.test(text) ? [] : [...text.matchAll(ISSUED_KEY)].map(([value]) => ({ name: "key", value }))),
  ].filter(({ value }) => !value.includes("{{"));
}

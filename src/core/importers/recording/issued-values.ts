import { isFields, textOf, tryParseExact, type Value } from "../../exact-json.ts";
import { formatPath } from "../../paths/syntax.ts";
import { decodeValue } from "../../request/url-encoding.ts";
import { type RecordedReply, splitOnce } from "../captured.ts";

/** Where a reply has a value. */
export interface IssuedValue {
  path: string;
  /** The field's name, after that of the object that it is in. */
  name: string;
}

const MOST_VALUES = 2_000;
const DEEPEST = 8;
const BARE_VALUE = /^[\w.+/=:-]{1,4000}\s*$/;
const HTML_FIELD =
  /<(?:input|meta)\b[^<>]{0,500}?\bname=["']([\w-]{1,100})["'][^<>]{0,500}?\b(value|content)=["']([\w+/=.:-]+)["']/g;

/** The values that a later request could take from a reply, each at the first place that has it. */
export function issuedValues(reply: RecordedReply): Map<string, IssuedValue> {
  const issued = new Map<string, IssuedValue>();
  const note = (value: string, path: string, name: string): void => {
    // A quote in a placeholder would end the JSON string around it.
    if (!issued.has(value) && !/["{}]/.test(path)) issued.set(value, { path, name });
  };
  const visit = (node: Value, keys: (string | number)[]): void => {
    if (issued.size > MOST_VALUES || keys.length > DEEPEST || node === null || typeof node === "boolean") return;
    if (Array.isArray(node)) for (const [index, item] of node.entries()) visit(item, [...keys, index]);
    else if (isFields(node)) for (const [key, item] of Object.entries(node)) visit(item, [...keys, key]);
    else note(textOf(node), formatPath(keys).replace(/^\[/, "$["), keys.slice(-2).join(" "));
  };
  const body = reply.body();
  visit(tryParseExact(body) ?? (BARE_VALUE.test(body) ? body.trim() : null), []);
  for (const [, name = "", attribute, value = ""] of body.matchAll(HTML_FIELD)) {
    note(value, `re:name=.${name}.[^>]*?${attribute}=.([A-Za-z0-9_+/=.:-]+)`, name);
  }
  for (const { name, value } of reply.headers) {
    if (/^[\w-]+$/.test(name) && !/^set-cookie$/i.test(name)) note(value, `headers.${name.toLowerCase()}`, name);
  }
  for (const [name, value] of cookiesSetBy(reply))
    note(decodeValue(value.replaceAll("+", "%2B")), `cookies.${name}`, name);
  return issued;
}

export function cookiesSetBy({ headers }: RecordedReply): [name: string, value: string][] {
  // Firefox joins them with line breaks.
  const lines = headers.filter(({ name }) => /^set-cookie$/i.test(name)).flatMap(({ value }) => value.split("\n"));
  return lines.map((line) => {
    const [name, value = ""] = splitOnce(splitOnce(line, ";")[0].trim(), "=");
    return [name, value];
  });
}

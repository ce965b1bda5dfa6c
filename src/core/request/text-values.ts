import { ESCAPINGS } from "../credentials/escapes.ts";
import { assertShallow } from "../json.ts";
import { decodeValue, encodeValue } from "./url-encoding.ts";

/** A piece of text inside a body or a URL, which can be replaced while all around it stays as it was written. */
export interface TextValue {
  /** Such as `messages[1].content`. */
  path: string;
  /** In `{"name": "city", "value": "Oslo"}`, the key of `Oslo` is `city`. */
  key: string;
  /** The key of the object that it is in. */
  parent?: string;
  /** Of the chat message that it is part of. */
  role?: string;
  text: string;
  start: number;
  end: number;
  /** Escapes another text for this place. */
  encode(text: string): string;
}

const JSON_STRING = /"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?/g;
const XML_ELEMENT = /<([\w:.-]+)(?:\s[^<>]*)?>(?:<!\[CDATA\[([^<]*?)\]\]>|([^<]+))(?=<\/)/dg;
const XML_ATTRIBUTE = /\s([\w:.-]{1,100})=(?:"([^"<>]*)"|'([^'<>]*)')(?=[^<>]{0,2000}>)/dg;

const asWritten = (text: string): string => text;
const asJsonText = (text: string): string => JSON.stringify(text).slice(1, -1);
const asXmlText = (text: string): string => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

export function wholeValue(key: string, text: string): TextValue {
  return { path: key, key, text, start: 0, end: text.length, encode: asWritten };
}

/** The strings of a JSON text, in order; undefined if it is not JSON. */
export function jsonValues(json: string): TextValue[] | undefined {
  if (!/^\s*[[{]/.test(json)) return undefined;
  try {
    assertShallow(JSON.parse(json), "The body");
  } catch {
    return undefined;
  }
  // With each string swapped for its number, the parsed value tells the path of each.
  const strings: Pick<TextValue, "text" | "start" | "end">[] = [];
  const numbered = json.replace(JSON_STRING, (written: string, colon: string | undefined, at: number) => {
    if (colon) return written;
    return `"${strings.push({ text: JSON.parse(written), start: at + 1, end: at + written.length - 1 }) - 1}"`;
  });
  const stringAt = (node: unknown): (typeof strings)[number] | undefined =>
    typeof node === "string" ? strings[Number(node)] : undefined;
  const values: TextValue[] = [];
  const visit = (node: unknown, place: Pick<TextValue, "path" | "key" | "parent" | "role">): void => {
    const found = stringAt(node);
    if (found) values.push({ ...found, ...place, encode: asJsonText });
    if (typeof node !== "object" || node === null) return;
    const fields = node as Record<string, unknown>;
    const role = stringAt(fields.role)?.text ?? place.role;
    const label = stringAt(fields.name ?? fields.key)?.text;
    for (const [name, child] of Object.entries(node)) {
      const key = (name === "value" && label) || name;
      if (Array.isArray(node)) visit(child, { ...place, path: `${place.path}[${name}]` });
      else visit(child, { path: place.path ? `${place.path}.${name}` : name, key, parent: place.key, role });
    }
  };
  visit(JSON.parse(numbered), { path: "", key: "" });
  return values.sort(byStart);
}

/** The values of `a=1&b=2`, from `offset` on. */
export function encodedValues(text: string, offset = 0): TextValue[] {
  let end = offset - 1;
  return text
    .slice(offset)
    .split("&")
    .flatMap((pair) => {
      end += pair.length + 1;
      const [, name, value = ""] = /^([^=]*)=(.*)$/s.exec(pair) ?? [];
      if (name === undefined) return [];
      const key = decodeValue(name);
      return [{ path: key, key, text: decodeValue(value), start: end - value.length, end, encode: encodeValue }];
    });
}

/** The texts of elements that hold nothing else, and the values of attributes. */
function xmlValues(xml: string): TextValue[] {
  const entities = ESCAPINGS.find(({ marker }) => marker === "&");
  const values = [XML_ELEMENT, XML_ATTRIBUTE].flatMap((pattern) =>
    [...xml.matchAll(pattern)].map(({ 1: name = "", indices }): TextValue => {
      const [start, end] = indices?.[2] ?? indices?.[3] ?? [0, 0];
      const isCdata = pattern === XML_ELEMENT && indices?.[2] !== undefined;
      const written = xml.slice(start, end);
      const text = isCdata || !entities ? written : written.replace(entities.pattern, entities.decode);
      return { path: name, key: name.replace(/^.*:/, ""), text, start, end, encode: isCdata ? asWritten : asXmlText };
    }),
  );
  // What looks like an attribute may be part of an element's text.
  let end = 0;
  return values.sort(byStart).filter((value) => {
    const isApart = value.start >= end;
    if (isApart) end = value.end;
    return isApart;
  });
}

/** A body that has no fields is one value, with no key. */
export function bodyValues(body: string, contentType: string): TextValue[] {
  const json = jsonValues(body);
  if (json) return json;
  if (/x-www-form-urlencoded/i.test(contentType) && !/^\s*[[{]/.test(body)) return encodedValues(body);
  const isXml = contentType ? /[/+]xml\b/i.test(contentType) : body.startsWith("<?xml");
  return isXml ? xmlValues(body) : [wholeValue("", body)];
}

function byStart(first: TextValue, second: TextValue): number {
  return first.start - second.start;
}

import { assertShallow } from "../json.ts";
import { splitOnce } from "./captured.ts";
import { decodeValue } from "./url-encoding.ts";

/** A piece of text inside a body or a query, which can be replaced while all around it stays as it was written. */
export interface TextValue {
  /** Such as `messages[1].content`. */
  path: string;
  key: string;
  text: string;
  start: number;
  end: number;
  /** Of the chat message that it is part of. */
  role?: string;
}

const JSON_STRING = /"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?/g;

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
  const values: TextValue[] = [];
  const visit = (node: unknown, path: string, key: string, role: string | undefined): void => {
    const found = typeof node === "string" && strings[Number(node)];
    if (found) values.push({ ...found, path, key, role });
    if (typeof node !== "object" || node === null) return;
    const ownRole = "role" in node && typeof node.role === "string" ? strings[Number(node.role)]?.text : role;
    for (const [name, child] of Object.entries(node)) {
      if (Array.isArray(node)) visit(child, `${path}[${name}]`, key, role);
      else visit(child, path ? `${path}.${name}` : name, name, ownRole);
    }
  };
  visit(JSON.parse(numbered), "", "", undefined);
  return values.sort((first, second) => first.start - second.start);
}

/** The values of `a=1&b=2`, from `offset` on. */
export function encodedValues(text: string, offset = 0): TextValue[] {
  let end = offset - 1;
  return text
    .slice(offset)
    .split("&")
    .flatMap((pair) => {
      end += pair.length + 1;
      const [name, value] = splitOnce(pair, "=");
      const key = decodeValue(name);
      return value === undefined ? [] : [{ path: key, key, text: decodeValue(value), start: end - value.length, end }];
    });
}

/** Undefined for a body that has no fields. */
export function bodyValues(body: string, contentType: string): TextValue[] | undefined {
  return jsonValues(body) ?? (/x-www-form-urlencoded/i.test(contentType) ? encodedValues(body) : undefined);
}

export function withValue(text: string, { start, end }: TextValue, replacement: string): string {
  return text.slice(0, start) + replacement + text.slice(end);
}

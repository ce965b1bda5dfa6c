import type { ConnectorDefinitionInput } from "../contracts/connector.ts";
import { mapSteps, type StepInput } from "./steps.ts";
import { bodyValues, encodedValues, jsonValues, type TextValue, wholeValue } from "./text-values.ts";

/** A text that a request sends in clear. */
export interface RequestValue extends TextValue {
  where: "body" | "form" | "query" | "header" | "path";
  /** It is in a request that is made before or after the main one. */
  inStep?: true;
}

/** Gives the template that takes a value's place, or its own text to leave it. */
export type Rewrite = (value: RequestValue) => string;

/** A `login` is shared between results, so it can take nothing of a case and is usually left alone. */
interface Reach {
  inLogin?: boolean;
}

type Parameter = NonNullable<ConnectorDefinitionInput["headers"]>[number];

const PATH_SEGMENT = /(?<=\/)[^/]+/g;

/** A copy with each value rewritten and escaped for its place. Everything else stays exactly as it was written. */
export function rewriteValues<Definition extends ConnectorDefinitionInput>(
  definition: Definition,
  rewrite: Rewrite,
  { inLogin = false }: Reach = {},
): Definition {
  const { url, headers, query, body, form, polling, websocket, login, open, close } = definition;
  const inStep = (step: StepInput): StepInput => rewriteValues(step, (value) => rewrite({ ...value, inStep: true }));
  const within = (where: RequestValue["where"], source: string, values: TextValue[]): string => {
    let result = "";
    let copied = 0;
    for (const value of values) {
      const text = rewrite({ ...value, where });
      if (text === value.text) continue;
      result += source.slice(copied, value.start) + value.encode(text);
      copied = value.end;
    }
    return result + source.slice(copied);
  };
  const inUrl = (address: string): string => {
    const [, origin = "", path = "", search = "", hash = ""] =
      /^((?:\w+:\/\/)?[^/?#]*)([^?#]*)([^#]*)(.*)$/s.exec(address) ?? [];
    const rewritten = within("path", path, pathValues(path)) + within("query", search, encodedValues(search, 1));
    return origin + rewritten + hash;
  };
  const inParameters = (where: "header" | "query", parameters: Parameter[]): Parameter[] =>
    parameters.map((parameter) => {
      const { name, value, secret } = parameter;
      if (secret || typeof value !== "string" || isContentType(parameter)) return parameter;
      return { ...parameter, value: within(where, value, [wholeValue(name, value)]) };
    });
  const inField = ({ name, value }: Parameter): Parameter => {
    if (typeof value !== "string") return { name, value };
    const inner = jsonValues(value)?.map((item) => ({ ...item, path: `${name}.${item.path}`, key: item.key || name }));
    return { name, value: within("form", value, inner ?? [wholeValue(name, value)]) };
  };
  const contentType = String(headers?.find(isContentType)?.value ?? "");
  return {
    ...definition,
    ...(body && { body: within("body", body, bodyValues(body, contentType)) }),
    ...(form?.text && { form: { ...form, text: form.text.map(inField) } }),
    ...(websocket?.opening && {
      websocket: { ...websocket, opening: within("body", websocket.opening, bodyValues(websocket.opening, "")) },
    }),
    url: inUrl(url),
    ...(query && { query: inParameters("query", query) }),
    ...(headers && { headers: inParameters("header", headers) }),
    ...(polling && { polling: { ...polling, status_url: inUrl(polling.status_url) } }),
    ...mapSteps({ login: inLogin ? login : undefined, open, close }, inStep),
  };
}

/** In the order in which `rewriteValues` visits them. */
export function requestValues(definition: ConnectorDefinitionInput, reach?: Reach): RequestValue[] {
  const values: RequestValue[] = [];
  const note: Rewrite = (value) => {
    values.push(value);
    return value.text;
  };
  rewriteValues(definition, note, reach);
  return values;
}

function isContentType({ name }: Parameter): boolean {
  return name.toLowerCase() === "content-type";
}

/** Segments as they are written, each with the one before it as its parent. */
function pathValues(path: string): TextValue[] {
  return [...path.matchAll(PATH_SEGMENT)].map(({ 0: text, index }, position, all) => ({
    ...wholeValue("", text),
    parent: all[position - 1]?.[0],
    start: index,
    end: index + text.length,
  }));
}

import type { ConnectorDefinition, RequestParameter } from "../contracts/connector.ts";
import { at, refusalAt } from "../validation/error-place.ts";
import { bodyTemplate, DEFAULT_BODY, textTemplate } from "./body-template.ts";
import { headerTemplate, isConnectionHeader } from "./header-template.ts";
import { parseTemplate } from "./placeholders.ts";
import { plainText, type Template, templateOf } from "./template.ts";
import { urlTemplate } from "./url-template.ts";

export interface CompiledField {
  name: string;
  value: Template;
  secret: boolean;
}

export interface CompiledRequest {
  method: string;
  url: Template;
  query: CompiledField[];
  headers: CompiledField[];
  body: Template | null;
  form: { text: CompiledField[]; files: { name: string; column: string }[] } | null;
}

export interface CompiledRequests {
  first: CompiledRequest;
  status: CompiledRequest | null;
}

/** The runtime sends none, and firewalls refuse a request without one. */
const USER_AGENT: CompiledField = { name: "User-Agent", value: ["Plumbline"], secret: false };

/** The body template that a definition sends, if any. */
export function bodyOf({ method, body, form }: ConnectorDefinition): string | null {
  if (form || method === "GET") return null;
  return (body ?? (method === "DELETE" ? "" : DEFAULT_BODY)) || null;
}

/** Throws for a template that is not valid, naming its place. */
export function compileRequests(definition: ConnectorDefinition): CompiledRequests {
  const { method, form, polling } = definition;
  if (form && definition.body) throw refusalAt("form", "invalid_body", "Give either body or form, not both.");
  if (form && method === "GET") throw refusalAt("form", "invalid_body", "A GET request has no body. Use POST.");

  const isContentType = ({ name }: { name: string }): boolean => name.toLowerCase() === "content-type";
  const given = compileFields("headers", definition.headers, headerTemplate);
  const hasAgent = given.some(({ name }) => name.toLowerCase() === "user-agent");
  const written = [...given.filter(({ name }) => !isConnectionHeader(name)), ...(hasAgent ? [] : [USER_AGENT])];
  const untyped = written.filter((header) => !isContentType(header));
  const source = bodyOf(definition);
  const declaredType = definition.headers.find(isContentType)?.value.trim();
  const body = source === null ? null : at("body", () => bodyTemplate(source, declaredType));
  const impliedType = body && !declaredType ? [{ name: "Content-Type", value: [body.contentType], secret: false }] : [];

  const first: CompiledRequest = {
    method,
    url: at("url", () => urlTemplate(definition.url)),
    query: compileFields("query", definition.query, (_, value) => templateOf(parseTemplate(value), plainText)),
    // A form's content type names its boundary, which is chosen at the call.
    headers: [...(form || !declaredType ? untyped : written), ...impliedType],
    body: body?.template ?? null,
    form: form
      ? {
          text: compileFields("form.text", form.text, (_, value) => textTemplate(parseTemplate(value))),
          files: form.files,
        }
      : null,
  };
  if (!polling) return { first, status: null };
  const url = at("polling.status_url", () => urlTemplate(polling.status_url));
  // With no body to describe, a content type makes strict servers look for one.
  return { first, status: { method: polling.method, url, query: [], headers: untyped, body: null, form: null } };
}

function compileFields(
  place: string,
  fields: (Pick<RequestParameter, "name" | "value"> & { secret?: boolean })[],
  compile: (name: string, value: string) => Template,
): CompiledField[] {
  return fields.map(({ name, value, secret = false }, index) => ({
    name,
    secret,
    value: at(`${place}[${index}]`, () => compile(name, value)),
  }));
}

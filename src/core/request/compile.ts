import type { ConnectorDefinition, RequestParameter } from "../contracts/connector.ts";
import { kindOf } from "../protocols/kinds.ts";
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
  /** Its body is the frame that opens a WebSocket conversation. */
  opening: CompiledRequest | null;
}

/** The runtime sends none, and firewalls refuse a request without one. */
const USER_AGENT: CompiledField = { name: "User-Agent", value: ["Plumbline"], secret: false };

/** For `mcp` and `ag_ui`, a body only adds to what the protocol sends. */
const PROTOCOL_BODIES = { websocket: DEFAULT_BODY, a2a: "{{input}}", mcp: null, ag_ui: null };

/** The body template that a definition sends, if any. */
export function bodyOf(definition: ConnectorDefinition): string | null {
  const { method, body, form } = definition;
  const kind = kindOf(definition);
  if (kind !== "http") return body || PROTOCOL_BODIES[kind];
  if (form || method === "GET") return null;
  return (body ?? (method === "DELETE" ? "" : DEFAULT_BODY)) || null;
}

/** Throws for a template that is not valid, naming its place. */
export function compileRequests(definition: ConnectorDefinition): CompiledRequests {
  const { form, polling, websocket } = definition;
  const kind = kindOf(definition);
  const method = { http: definition.method, websocket: "GET" }[kind as string] ?? "POST";
  if (form && definition.body) throw refusalAt("form", "invalid_body", "Give either body or form, not both.");
  if (form && method === "GET") throw refusalAt("form", "invalid_body", "A GET request has no body. Use POST.");

  const isContentType = ({ name }: { name: string }): boolean => name.toLowerCase() === "content-type";
  const given = compileFields("headers", definition.headers, headerTemplate);
  const hasAgent = given.some(({ name }) => name.toLowerCase() === "user-agent");
  const written = [...given.filter(({ name }) => !isConnectionHeader(name)), ...(hasAgent ? [] : [USER_AGENT])];
  const untyped = written.filter((header) => !isContentType(header));
  const source = bodyOf(definition);
  const declaredType = kind === "http" ? definition.headers.find(isContentType)?.value.trim() : undefined;
  const body = source === null ? null : at("body", () => bodyTemplate(source, declaredType));
  const impliedType =
    body && !declaredType && kind === "http"
      ? [{ name: "Content-Type", value: [body.contentType], secret: false }]
      : [];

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
  const frame = websocket?.opening;
  const opening = frame
    ? { ...first, body: at("websocket.opening", () => bodyTemplate(frame, undefined)).template }
    : null;
  if (!polling) return { first, status: null, opening };
  const url = at("polling.status_url", () => urlTemplate(polling.status_url));
  // With no body to describe, a content type makes strict servers look for one.
  return {
    first,
    opening,
    status: { method: polling.method, url, query: [], headers: untyped, body: null, form: null },
  };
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

import { type ConnectorDefinitionInput, connectorDefinitionSchema } from "../contracts/connector.ts";
import { HTTP_METHODS } from "../contracts/constants.ts";
import { protectCredentials } from "../credentials/protect.ts";
import { AppError, invalid } from "../errors.ts";
import { checkConnector } from "../request/check.ts";
import { isConnectionHeader } from "../request/header-template.ts";
import { decodeValue } from "../request/url-encoding.ts";
import { connectorVariables } from "../request/uses.ts";
import { shortened } from "../text.ts";
import { validate } from "../validation/validate.ts";
import {
  type CapturedForm,
  type CapturedRequest,
  findHeader,
  implyBasicAuth,
  type Pair,
  splitOnce,
} from "./captured.ts";
import { withFreshConversation } from "./conversation-id.ts";
import { readMultipart } from "./multipart.ts";
import { questionCandidates } from "./questions.ts";

export interface ImportedRequest {
  /** With secrets marked, and their values in clear. */
  connector: ConnectorDefinitionInput;
  warnings: string[];
}

/** Sent again, these would fetch the captured answer, or none, for every case. */
const OF_ONE_REQUEST = /^(?:idempotency-key|traceparent|tracestate|if-none-match|if-modified-since|content-encoding)$/i;
const MOST_WARNINGS = 50;
const MOST_PLACES = 5;

/** `captured` may have been given steps. */
export function toConnector(request: CapturedRequest, captured = asCaptured(request)): ImportedRequest {
  const { warnings } = request;
  const connector = protectCredentials(withFreshConversation(captured, warnings), request.secrets);
  for (const name of Object.keys(connector.secrets ?? {})) {
    warnings.push(`The field ${name} looks like a credential, so it became the secret ${name}.`);
  }
  return { connector, warnings: [...new Set([...warnings.slice(0, MOST_WARNINGS), ...remainingWork(connector)])] };
}

/** The definition that sends just what was captured. */
export function asCaptured(request: CapturedRequest): ConnectorDefinitionInput {
  const { warnings } = request;
  const method = supportedMethod(request);
  request.url = wholeUrl(request);
  request.form ??= readMultipart(request.body ?? "", findHeader(request, "content-type")?.value ?? "");
  if (method === "GET" && (request.body || request.form)) {
    warnings.push("The body is left out, because a GET request is sent without one.");
    request.body = request.form = undefined;
  }
  if (request.form) request.body = undefined;
  moveUserToHeader(request);
  return {
    method,
    url: request.url,
    headers: keptHeaders(request).map((header) => ({ ...header, secret: header.secret ?? false })),
    query: request.query.map((pair) => ({ ...pair, secret: pair.secret ?? false })),
    // Left out, the body would be the default one.
    ...(request.form ? { form: toForm(request.form, warnings) } : method !== "GET" && { body: request.body ?? "" }),
    ...request.settings,
  };
}

function supportedMethod({ method, warnings, body, form }: CapturedRequest): string {
  const supported = HTTP_METHODS.find((name) => name === method.trim().toUpperCase());
  const substitute = body || form ? "POST" : "GET";
  if (!supported) warnings.push(`A connector cannot send ${shortened(method)}, so the method is ${substitute}.`);
  return supported ?? substitute;
}

function wholeUrl({ url: written, warnings }: CapturedRequest): string {
  const [url] = splitOnce(written.trim(), "#");
  if (url === "") throw invalid("invalid_import", "The request has no URL.");
  if (/^(?:(?:http|ws)s?:\/\/|\{\{|\$\{)/i.test(url)) return url;
  const scheme = /^([a-z][\w+.-]*):\/\//i.exec(url)?.[1];
  if (scheme)
    throw invalid("invalid_import", `A connector calls http, https, ws and wss addresses, not ${shortened(scheme)}.`);
  warnings.push("The URL has no scheme, so it starts with http://. Change that to https:// if the server offers it.");
  return `http://${url}`;
}

function moveUserToHeader(request: CapturedRequest): void {
  const [, scheme, userInfo, rest] = /^(https?:\/\/)([^/?]*)@(.*)$/is.exec(request.url) ?? [];
  if (userInfo === undefined) return;
  const [user, password = ""] = splitOnce(userInfo.replaceAll("+", "%2B"), ":");
  implyBasicAuth(request, `${decodeValue(user)}:${decodeValue(password)}`);
  request.url = `${scheme}${rest}`;
}

function keptHeaders({ headers, form, warnings }: CapturedRequest): Pair[] {
  const kept: Pair[] = [];
  const dropped = new Set<string>();
  let cookie: Pair | undefined;
  for (const header of headers.filter(({ name }) => name.trim() !== "")) {
    const name = header.name.trim();
    const isBoundary = form && name.toLowerCase() === "content-type";
    if (name.startsWith(":") || isConnectionHeader(name) || OF_ONE_REQUEST.test(name) || isBoundary) {
      dropped.add(name);
    } else if (name.toLowerCase() !== "cookie") {
      kept.push({ ...header, name });
    } else if (cookie) {
      cookie.value += `; ${header.value}`;
    } else {
      cookie = { ...header, name, secret: true };
      kept.push(cookie);
    }
  }
  if (dropped.size > 0) {
    warnings.push(`These headers belong to one request or connection and are left out: ${[...dropped].join(", ")}.`);
  }
  if (cookie)
    warnings.push("The cookie is kept as a secret. Browser cookies expire, so an API token will last longer.");
  return kept;
}

function toForm({ text, files: names }: CapturedForm, warnings: string[]): ConnectorDefinitionInput["form"] {
  const files = [...new Set(names)].map((name) => ({ name, column: name.replace(/\[\d*\]$/, "") || "file" }));
  for (const { name, column } of files) {
    warnings.push(`The form field ${name} sends documents. Give the dataset a file column named ${column}.`);
  }
  return { text: text.map(({ name, value }) => ({ name, value })), files };
}

/** What the user must still do before the connector is of use. */
function remainingWork(connector: ConnectorDefinitionInput): string[] {
  const work: string[] = [];
  try {
    const definition = validate(connectorDefinitionSchema, connector);
    const { uses_input, variables, file_columns } = connectorVariables(definition);
    const [likeliest] = questionCandidates(connector);
    if (!uses_input && variables.length === 0 && (likeliest || file_columns.length === 0)) {
      const fix = likeliest
        ? `Replace ${JSON.stringify(shortened(likeliest.text))} (${likeliest.places
            .slice(0, MOST_PLACES)
            .map((place) => shortened(place))
            .join(" and ")}) with {{input}}.`
        : "Put {{input}} where the question goes.";
      work.push(`Every case would send the same text. ${fix}`);
    }
    checkConnector(definition);
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    work.push(`Correct this before saving. ${error.message}`);
  }
  return work;
}

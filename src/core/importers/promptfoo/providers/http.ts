import type { ConnectorDefinitionInput } from "../../../contracts/connector.ts";
import { asText, type Json } from "../../../json.ts";
import {
  blankRequest,
  type CapturedRequest,
  findHeader,
  implyBasicAuth,
  implyHeader,
  splitOnce,
} from "../../captured.ts";
import { type Entry, noteOtherKeys } from "../entry.ts";
import { dataOf, isFileReference, NEVER_RUN, openFiles, textOfFile } from "../files.ts";
import { answerPath } from "./answer-path.ts";
import { RequestTemplate, withEnvironment } from "./request-template.ts";
import { type Provider, type ProviderContext, type Target, UNSET_PATH } from "./target.ts";

const READ_KEYS = ["url", "method", "headers", "body", "queryParams", "request", "useHttps", "auth", "maxRetries"];
const RESPONSE_KEYS = ["transformResponse", "responseParser"];
/** Without them, the request would be another. */
const BLOCKING_KEYS: Record<string, string> = {
  transformRequest: NEVER_RUN,
  multipart: "A multipart body is not imported. The nearest is the connector's form.",
  signatureAuth: "Signed requests are not imported.",
  session: "A request that opens a session is not imported.",
  tools: "Tools are not imported. Write them into the body.",
};

export function isHttp({ id }: Provider): boolean {
  return /^(?:https?(?::|$)|\{\{\s*env\b)/.test(id);
}

export async function httpTarget(provider: Provider, context: ProviderContext): Promise<Target> {
  const { config, entry } = provider;
  for (const [key, reason] of Object.entries(BLOCKING_KEYS))
    if (config.at(key).isSet) throw config.at(key).obstacle(reason);
  noteOtherKeys(config, [...READ_KEYS, ...RESPONSE_KEYS], context.notes);
  const template = new RequestTemplate(context.env, context.columnOf);
  const isRaw = config.at("request").isSet;
  const { request, body } = isRaw ? await rawRequest(config, context) : await writtenRequest(provider, context);
  addAuth(request, config.at("auth"), context);
  const fill = (text: string): string => template.text(text, entry);
  const isJson = /json/i.test(findHeader(request, "content-type")?.value ?? "");
  const source = config.at(isRaw ? "request" : "body");
  const connector: ConnectorDefinitionInput = {
    method: request.method,
    url: fill(request.url),
    headers: request.headers.map((pair) => ({ ...pair, value: fill(pair.value) })),
    query: request.query.map((pair) => ({ ...pair, value: fill(pair.value) })),
    ...(request.method !== "GET" && {
      body: isJson && body ? template.json(body, source) : template.text(asText(body).trim(), source),
    }),
    ...request.settings,
    max_retries: config.at("maxRetries").isSet ? Math.min(config.at("maxRetries").number ?? 0, 10) : undefined,
    response: responseOf(config, context),
  };
  return {
    connector,
    columns(prompt, scope) {
      const columns = template.columns({ ...scope, prompt });
      // A request that does not send the prompt still needs a question to be shown by.
      return { input: prompt || (Object.values(columns)[0] ?? ""), ...columns };
    },
  };
}

interface Written {
  request: CapturedRequest;
  body: Json;
}

async function writtenRequest({ id, config, entry }: Provider, { folder }: ProviderContext): Promise<Written> {
  const url = config.at("url").text ?? id;
  if (/^https?$/.test(url)) throw entry.obstacle("It has no url.");
  const request = blankRequest(config.at("method").text?.toUpperCase() ?? "GET", url);
  const pairs = (list: Entry) => list.keys.map((name) => ({ name, value: list.at(name).text ?? "" }));
  request.headers = pairs(config.at("headers"));
  request.query = pairs(config.at("queryParams"));
  const { value: body = "" } = await dataOf(folder, config.at("body"));
  if (JSON.stringify(body).includes('"file://'))
    throw config.at("body").obstacle("It names a file. Put its content in.");
  const type = typeof body === "string" ? "application/x-www-form-urlencoded" : "application/json";
  if (request.method !== "GET") implyHeader(request, "Content-Type", type);
  return { request, body };
}

async function rawRequest(config: Entry, { folder }: ProviderContext): Promise<Written> {
  const entry = config.at("request");
  const [file] = isFileReference(entry.value) ? await openFiles(folder, entry) : [];
  const text = (file ? await textOfFile(file) : (entry.text ?? "")).replaceAll("\r\n", "\n").trim();
  const [head, body = ""] = splitOnce(text, "\n\n");
  const [first = "", ...lines] = head.split("\n");
  const [, method, target] = /^([A-Z]+) (.+) HTTP\/[\d.]+\s*$/.exec(first) ?? [];
  const headers = lines
    .map((line) => splitOnce(line, ":"))
    .map(([name, value = ""]) => ({ name: name.trim(), value: value.trim() }));
  const host = headers.find(({ name }) => /^host$/i.test(name))?.value;
  if (!method || !target || !host)
    throw entry.obstacle("Start it with a line such as POST /chat HTTP/1.1, and a Host.");
  const scheme = config.at("useHttps").value === true ? "https" : "http";
  const request = blankRequest(method, `${scheme}://${host}${target.replace(/^https?:\/\/[^/]*/, "")}`);
  request.headers = headers.filter(({ name }) => !/^(?:host|content-length|connection|accept-encoding)$/i.test(name));
  return { request, body };
}

function addAuth(request: CapturedRequest, auth: Entry, { env, notes }: ProviderContext): void {
  if (!auth.isSet) return;
  const text = (key: string): string => auth.at(key).text ?? "";
  const type = text("type");
  if (type !== "api_key" || text("placement") !== "query") {
    const replaced = (type === "api_key" ? text("keyName") : "authorization").toLowerCase();
    request.headers = request.headers.filter(({ name }) => name.toLowerCase() !== replaced);
  }
  if (type === "bearer") {
    request.headers.push({ name: "Authorization", value: `Bearer ${text("token")}`, secret: true });
  } else if (type === "api_key") {
    request[text("placement") === "query" ? "query" : "headers"].push({
      name: text("keyName"),
      value: text("value"),
      secret: true,
    });
  } else if (type === "basic" && !`${text("username")}${text("password")}`.includes("{{")) {
    implyBasicAuth(request, `${text("username")}:${text("password")}`);
  } else if (type === "basic") {
    request.headers.push({ name: "Authorization", value: "Basic {{env.BASIC_AUTH}}" });
    notes(auth.note("Set BASIC_AUTH to the base64 of user:password."));
  } else if (type === "oauth" && text("grantType") === "client_credentials") {
    const [token_url = "", client_id = "", client_secret] = ["tokenUrl", "clientId", "clientSecret"].map((key) =>
      withEnvironment(text(key), env),
    );
    const scope =
      auth
        .at("scopes")
        .items.map((item) => item.text)
        .join(" ") || undefined;
    request.settings.oauth = { token_url, client_id, client_secret, scope, client_auth: "body" };
  } else {
    throw auth.obstacle("Only bearer, basic, api_key and OAuth's client credentials are imported.");
  }
}

function responseOf(config: Entry, { notes }: ProviderContext): ConnectorDefinitionInput["response"] {
  const entry = RESPONSE_KEYS.map((key) => config.at(key)).find(({ isSet }) => isSet);
  if (!entry) return { actual_output: "$" };
  const read = answerPath(entry.text ?? "");
  if (!read)
    notes(
      entry.note(`${NEVER_RUN} Every call errors until you set the connector's answer path, response.actual_output.`),
    );
  else if (read.path === "$" && !read.isText)
    notes(entry.note("The whole reply is scored. If it has a field output, make that the answer path."));
  return { ...(read?.isText && { format: "text" }), actual_output: read?.path ?? UNSET_PATH };
}

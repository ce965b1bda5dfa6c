import { encodePairs } from "../../request/url-encoding.ts";
import { blankRequest, type CapturedRequest, FORM_ENCODED, findHeader, implyHeader, type Pair } from "../captured.ts";
import { applyAuth } from "./auth.ts";
import type { Entry, Inherited, PostmanBody, PostmanRequest } from "./schema.ts";
import { urlText } from "./url.ts";
import { type Resolve, variableResolver } from "./variables.ts";

const TYPE_OF_LANGUAGE = new Map([
  ["json", "application/json"],
  ["xml", "application/xml"],
  ["html", "text/html"],
  ["javascript", "application/javascript"],
  ["text", "text/plain"],
]);

const STRING_OR_COMMENT = /("[^"\\\n]*(?:\\.[^"\\\n]*)*"?)|\/\/[^\r\n]*|\/\*[\s\S]*?(?:\*\/|$)/g;

export function readPostmanRequest(
  { method, url, header, body }: PostmanRequest,
  inherited: Inherited,
): CapturedRequest {
  const request = blankRequest(method || "GET", "");
  const resolve = variableResolver(inherited.variables, request.warnings);
  const secretNames = inherited.variables.flat().filter(({ type }) => type === "secret");
  request.secrets = secretNames.map(({ value }) => value);
  request.url = resolve(urlText(url));
  request.headers = header.map((entry) => ({
    ...toPair(entry, resolve),
    secret: secretNames.some(({ key }) => entry.value.includes(`{{${key}}}`)),
  }));
  if (inherited.auth) applyAuth(request, inherited.auth, resolve);
  if (body && !body.disabled) readBody(request, body, resolve);
  if (inherited.hasScript) request.warnings.push("The pre-request script is not run, so whatever it sets is missing.");
  return request;
}

/** Postman takes comments out of a JSON body before it sends it. */
function withoutComments(json: string): string {
  return json.replace(STRING_OR_COMMENT, (_, string?: string) => string ?? "");
}

function toPair({ key, value }: Entry, resolve: Resolve): Pair {
  return { name: resolve(key), value: resolve(value) };
}

function readBody(request: CapturedRequest, body: PostmanBody, resolve: Resolve): void {
  const setBody = (text: string, contentType: string | undefined): void => {
    request.body = text;
    if (text && contentType) implyHeader(request, "Content-Type", contentType);
  };
  if (body.mode === "raw") {
    const { language } = body.options.raw;
    const isJson = language ? language === "json" : /json/i.test(findHeader(request, "content-type")?.value ?? "");
    setBody(resolve(isJson ? withoutComments(body.raw) : body.raw), TYPE_OF_LANGUAGE.get(language));
  } else if (body.mode === "urlencoded") {
    setBody(encodePairs(body.urlencoded.map((entry) => toPair(entry, resolve))), FORM_ENCODED);
  } else if (body.mode === "formdata" && body.formdata.length > 0) {
    request.form = {
      text: body.formdata.filter(({ type }) => type !== "file").map((entry) => toPair(entry, resolve)),
      files: body.formdata.filter(({ type }) => type === "file").map(({ key }) => resolve(key)),
    };
  } else if (body.mode === "graphql") {
    const variables = resolve(withoutComments(body.graphql.variables)).trim() || "{}";
    setBody(`{"query": ${JSON.stringify(resolve(body.graphql.query))}, "variables": ${variables}}`, "application/json");
  } else if (body.mode === "file") {
    request.warnings.push("The body is a file, which the collection does not hold. Write the body, or send a form.");
  }
}

import { invalid } from "../../errors.ts";
import { LIMITS } from "../../limits.ts";
import { encodeValue } from "../../request/url-encoding.ts";
import { shortened } from "../../text.ts";
import {
  blankRequest,
  type CapturedRequest,
  FORM_ENCODED,
  implyBasicAuth,
  implyHeader,
  splitOnce,
} from "../captured.ts";
import { type CurlOption, WITHOUT_EFFECT } from "./options.ts";

const DATA = ["data", "data-ascii", "data-binary", "data-raw", "data-urlencode", "json"];
const OTHER_AUTH = ["digest", "ntlm", "negotiate", "anyauth", "aws-sigv4"];
const MOST_RETRIES = 10;
const WHY_LEFT_OUT = new Map([
  ["location", "redirects are not followed, so use the final address"],
  ["insecure", "the server's certificate is always checked"],
  ["upload-file", "a file can only be sent in a form"],
  ...OTHER_AUTH.map((name) => [name, "send a token in a header, or use OAuth 2 client credentials"] as const),
]);

/** Hands out options by name, and knows which ones nobody asked for. */
type Take = (...names: string[]) => CurlOption[];

export function urlOf(options: CurlOption[]): string {
  const words = options.filter(({ name }) => name === "url").map(({ value }) => value);
  // The value of an option that we do not know looks like a URL to us.
  return (
    words.find((word) => /^https?:\/\//i.test(word)) ?? words.find((word) => /[./{:]/.test(word)) ?? words[0] ?? ""
  );
}

export function methodOf(options: CurlOption[]): string {
  const has = (...names: string[]): boolean => options.some(({ name }) => names.includes(name));
  const stated = options.findLast(({ name }) => name === "request")?.value;
  if (stated) return stated.toUpperCase();
  if (has("head")) return "HEAD";
  if (has("upload-file")) return "PUT";
  return !has("get") && has(...DATA, "form", "form-string") ? "POST" : "GET";
}

/** `input` is what the command's standard input holds. */
export function readCurlRequest(options: CurlOption[], input: string | undefined): CapturedRequest {
  const request = blankRequest(methodOf(options), urlOf(options));
  if (!request.url) throw invalid("invalid_import", "The cURL command has no URL.");
  const taken = new Set(["request", "head"]);
  const take: Take = (...names) => {
    for (const name of names) taken.add(name);
    return options.filter(({ name }) => names.includes(name));
  };
  for (const { value } of take("url").filter(({ value }) => value !== request.url)) {
    const what = /^https?:\/\//i.test(value)
      ? `A connector has one URL, so ${JSON.stringify(shortened(value.replace(/\?.*|(?<=\/\/)[^/]*@/gs, "")))} is`
      : `${JSON.stringify(shortened(value))} is neither an option nor the URL, and is`;
    request.warnings.push(`${what} left out.`);
  }
  readHeaders(request, take);
  const user = take("user").at(-1)?.value;
  if (user !== undefined && !options.some(({ name }) => OTHER_AUTH.includes(name))) {
    implyBasicAuth(request, user.includes(":") ? user : `${user}:`);
    if (!user.includes(":")) request.warnings.push("cURL would ask for the password, which is left empty.");
  }
  readData(request, take, input);
  for (const { name, value } of take("form", "form-string")) addFormField(request, value, name === "form-string");
  if (request.form && request.body) {
    request.warnings.push("cURL refuses -d together with -F. The form is kept, and the data of -d is left out.");
  }
  const [seconds = 0, retries = -1] = ["max-time", "retry"].map((name) => Number(take(name).at(-1)?.value));
  if (seconds > 0) request.settings.timeout_seconds = Math.min(seconds, LIMITS.callSeconds);
  if (retries >= 0) request.settings.max_retries = Math.min(Math.floor(retries), MOST_RETRIES);
  for (const { name } of options.filter(({ name }) => !taken.has(name) && !WITHOUT_EFFECT.has(name))) {
    const why = WHY_LEFT_OUT.get(name) ?? "a connector has no such setting";
    request.warnings.push(`${name.length > 1 ? "--" : "-"}${shortened(name)} is left out: ${why}.`);
  }
  return request;
}

function readHeaders(request: CapturedRequest, take: Take): void {
  for (const { value: line } of take("header")) {
    const [, name, separator, rest = ""] = /^(:?[^:;]+)([:;])(.*)$/s.exec(line) ?? [];
    const value = rest.trim();
    const variable = /(?<=^| )%[a-z_]\w*%$/i.exec(value)?.[0];
    if (variable) request.warnings.push(`${shortened(variable)} is a variable of cmd. Put its value there.`);
    // To cURL, `Name;` is an empty header and `Name:` is none.
    if (name && (separator === ";" ? value === "" : value !== "")) request.headers.push({ name, value });
    else request.warnings.push(`The header ${JSON.stringify(shortened(name ?? line))} has no value and is left out.`);
  }
  for (const { value } of take("cookie")) {
    if (value.includes("=")) request.headers.push({ name: "Cookie", value });
    else request.warnings.push(unreadFile(value));
  }
  for (const { value } of take("user-agent").slice(-1)) implyHeader(request, "User-Agent", value);
  for (const { value } of take("referer").slice(-1)) implyHeader(request, "Referer", value.replace(/;auto$/, ""));
  for (const { value } of take("oauth2-bearer").slice(-1)) implyHeader(request, "Authorization", `Bearer ${value}`);
}

function readData(request: CapturedRequest, take: Take, input: string | undefined): void {
  const pieceOf = ({ name, value }: CurlOption): string[] => {
    if (name === "url-query" && value.startsWith("+")) return [value.slice(1)];
    const isEncoded = name === "data-urlencode" || name === "url-query";
    const file = (isEncoded ? /^[^=@]*@(.*)$/s : /^@(.*)$/s).exec(value)?.[1];
    if (file === "-" && input !== undefined && !isEncoded) return [input.trimEnd()];
    if (file !== undefined && name !== "data-raw") {
      request.warnings.push(unreadFile(file));
      return [];
    }
    if (!isEncoded) return [value];
    const [field, content] = splitOnce(value, "=");
    return [content === undefined ? encodeValue(field) : `${field && `${field}=`}${encodeValue(content)}`];
  };
  const isJson = take("json").length > 0;
  const data = take(...DATA).flatMap(pieceOf);
  const inUrl = [...(take("get").length > 0 ? data.splice(0) : []), ...take("url-query").flatMap(pieceOf)];
  if (inUrl.length > 0) request.url += (request.url.includes("?") ? "&" : "?") + inUrl.join("&");
  request.body = data.join(isJson ? "" : "&");
  if (isJson) {
    implyHeader(request, "Content-Type", "application/json");
    implyHeader(request, "Accept", "application/json");
  } else if (request.body && !/^\s*[[{]/.test(request.body)) {
    implyHeader(request, "Content-Type", FORM_ENCODED);
  }
}

function addFormField(request: CapturedRequest, field: string, isLiteral: boolean): void {
  const [name, content] = splitOnce(field, "=");
  if (!name || content === undefined)
    throw invalid("invalid_import", `Write the form field "${shortened(field)}" as name=value.`);
  request.form ??= { text: [], files: [] };
  if (!isLiteral && content.startsWith("@")) {
    request.form.files.push(name);
    const [, quoted, plain = ""] = /^@(?:"([^"]*)"|([^;]*))/.exec(content) ?? [];
    request.form.paths = [...(request.form.paths ?? []), [name, quoted ?? plain]];
  } else if (!isLiteral && content.startsWith("<")) {
    request.form.text.push({ name, value: "" });
    request.warnings.push(unreadFile(content.slice(1)));
  } else {
    const [, quoted, after] = /^"([^"\\]*(?:\\.[^"\\]*)*)"(;.*)?$/s.exec(content) ?? [];
    const settingsAt = content.search(/;\s?(?:type|filename|headers|encoder)=/);
    const plain = settingsAt < 0 ? content : content.slice(0, settingsAt);
    request.form.text.push({ name, value: isLiteral ? content : (quoted?.replace(/\\(["\\])/g, "$1") ?? plain) });
    if (!isLiteral && (quoted === undefined ? settingsAt >= 0 : after)) {
      request.warnings.push(`The form field ${name} is sent as plain text, without the type or name that follows it.`);
    }
  }
}

function unreadFile(name: string): string {
  return `cURL would read the file ${shortened(name)}, which is not imported. Put what it holds in the request.`;
}

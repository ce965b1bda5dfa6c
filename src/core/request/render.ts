import type { MaskedRequest } from "../contracts/answer.ts";
import type { DocumentRef } from "../contracts/case.ts";
import { SECRET_MASK } from "../credentials/scrub.ts";
import { tooLarge } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import type { CompiledField, CompiledRequest } from "./compile.ts";
import { cookieHeader } from "./cookies.ts";
import type { Placeholder } from "./placeholders.ts";
import { fill, type Lookup, percentEncoded, slotsOf, type Template } from "./template.ts";
import { parseHttpUrl } from "./url-template.ts";
import { type CallValues, valueFor } from "./values.ts";

export interface Field {
  name: string;
  value: string;
}

export type FormPart = Field | { name: string; document: DocumentRef };

export interface RenderedRequest {
  method: string;
  url: URL;
  headers: Field[];
  body: string | null;
  form: FormPart[] | null;
}

export interface RenderOptions {
  files?: Record<string, DocumentRef[]>;
  /** What a status URL that is only a path is relative to. */
  base?: URL;
  /** Puts a mask wherever a secret goes, however short the secret is. */
  masked?: boolean;
}

/** Throws a coded error if a placeholder has no value, or one that cannot go in its place. */
export function renderRequest(
  request: CompiledRequest,
  values: CallValues,
  { files = {}, base, masked }: RenderOptions = {},
): RenderedRequest {
  const lookup: Lookup = (placeholder) =>
    masked && isSecret(placeholder) ? SECRET_MASK : valueFor(placeholder, values);
  const field = ({ name, value, secret }: CompiledField): Field => ({
    name,
    value: masked && secret ? SECRET_MASK : fill(value, lookup),
  });
  const documents = ({ name, column }: { name: string; column: string }): FormPart[] =>
    ((Object.hasOwn(files, column) && files[column]) || []).map((document) => ({ name, document }));

  const url = parseHttpUrl(fill(request.url, lookup), base);
  if (request.query.length > 0) {
    const pairs = request.query.map(field).map(({ name, value }) => `${percentEncoded(name)}=${percentEncoded(value)}`);
    url.search = [url.search.slice(1), ...pairs].filter(Boolean).join("&");
  }
  if (url.href.length > LIMITS.urlLength) {
    const limit = LIMITS.urlLength.toLocaleString("en");
    throw tooLarge("url_too_long", `Filled in, the URL has over ${limit} characters. Send long values in the body.`);
  }
  return {
    method: request.method,
    url,
    headers: withCookies(request.headers.map(field), url, values, masked),
    body: request.body && fill(request.body, lookup),
    form: request.form && [...request.form.text.map(field), ...request.form.files.flatMap(documents)],
  };
}

/** With these headers in place of any of the same names. `null` only removes one. */
export function withHeaders(request: RenderedRequest, headers: Record<string, string | null>): RenderedRequest {
  const names = Object.keys(headers).map((name) => name.toLowerCase());
  const kept = request.headers.filter(({ name }) => !names.includes(name.toLowerCase()));
  const added = Object.entries(headers).flatMap(([name, value]) => (value === null ? [] : [{ name, value }]));
  return { ...request, headers: [...kept, ...added] };
}

function isSecret({ kind }: Placeholder): boolean {
  return kind === "secret" || kind === "login";
}

function withCookies(headers: Field[], url: URL, { steps }: CallValues, masked = false): Field[] {
  if (!steps || !cookieHeader(steps.cookies, url)) return headers;
  const written = headers.find(({ name }) => name.toLowerCase() === "cookie");
  const value = masked ? SECRET_MASK : cookieHeader(steps.cookies, url, written?.value);
  return [...headers.filter((header) => header !== written), { name: "Cookie", value }];
}

export function carriesSecrets({ url, query, headers, body, form }: CompiledRequest): boolean {
  const fields = [...query, ...headers, ...(form?.text ?? [])];
  const namesSecret = (template: Template): boolean =>
    slotsOf(template).some(({ placeholder }) => isSecret(placeholder));
  return (
    fields.some(({ secret }) => secret) || [url, body ?? [], ...fields.map(({ value }) => value)].some(namesSecret)
  );
}

/** A masked rendering, as it is stored and shown. */
export function describeRequest({ method, url, headers, body, form }: RenderedRequest): MaskedRequest {
  const described = { method, url: url.href.replaceAll(percentEncoded(SECRET_MASK), SECRET_MASK), headers, body };
  if (!form) return described;
  const parts = form.map((part) =>
    "document" in part ? { name: part.name, value: part.document.name, file: true } : { ...part, file: false },
  );
  return { ...described, form: parts };
}

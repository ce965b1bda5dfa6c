import type { ConnectorDefinitionInput } from "../contracts/connector.ts";

export interface Pair {
  name: string;
  value: string;
  secret?: boolean;
}

export interface CapturedForm {
  text: Pair[];
  /** The names of the fields that carried files. */
  files: string[];
  /** The files that a cURL command names, by field. */
  paths?: [field: string, path: string][];
}

/** A request as its source describes it. `toConnector` applies the rules that all sources share. */
export interface CapturedRequest {
  method: string;
  url: string;
  headers: Pair[];
  /** Decoded, and in addition to those in the URL. */
  query: Pair[];
  body?: string;
  form?: CapturedForm;
  /** Values that the source itself calls secret. */
  secrets?: string[];
  settings: Pick<ConnectorDefinitionInput, "oauth" | "websocket" | "timeout_seconds" | "max_retries">;
  warnings: string[];
}

/** One of a file's requests. Only the chosen one is read, so a fault in another does no harm. */
export interface ListedRequest {
  name: string;
  method: string;
  url: string;
  hasBody: boolean;
  read(): CapturedRequest;
  /** In a recording. */
  reply?: RecordedReply;
}

export interface RecordedReply {
  status: number;
  headers: Pair[];
  /** Empty unless it was recorded and is text. */
  body(): string;
}

export const FORM_ENCODED = "application/x-www-form-urlencoded";

export function blankRequest(method: string, url: string): CapturedRequest {
  return { method, url, headers: [], query: [], settings: {}, warnings: [] };
}

export function findHeader(request: CapturedRequest, name: string): Pair | undefined {
  return request.headers.find((header) => header.name.toLowerCase() === name.toLowerCase());
}

/** A header that was written out wins over one that an option implies. */
export function implyHeader(request: CapturedRequest, name: string, value: string): void {
  if (!findHeader(request, name)) request.headers.push({ name, value });
}

export function implyBasicAuth(request: CapturedRequest, userAndPassword: string): void {
  const bytes = new TextEncoder().encode(userAndPassword);
  implyHeader(
    request,
    "Authorization",
    `Basic ${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))}`,
  );
  if (/\{\{|\$[{(]/.test(userAndPassword)) {
    request.warnings.push("The user name or password is a variable with no value. Fill it in and import again.");
  }
}

/** Splits at the first separator. The second part is absent if there is none. */
export function splitOnce(text: string, separator: string): [string, string?] {
  const at = text.indexOf(separator);
  return at < 0 ? [text] : [text.slice(0, at), text.slice(at + separator.length)];
}

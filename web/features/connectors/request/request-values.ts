import {
  type ConnectorDefinition,
  connectorDefinitionSchema,
  type OAuthSettings,
  type PollingSettings,
  type RequestParameter,
} from "../../../../src/core/contracts/connector.ts";
import type { Draft } from "../../../components/forms/draft.ts";

type Form = NonNullable<ConnectorDefinition["form"]>;
type AsText<Settings> = { [Key in keyof Settings]-?: string };

/** The request as it is typed. A part that is switched off keeps its values, in case it is switched on again. */
export interface RequestValues {
  method: ConnectorDefinition["method"];
  url: string;
  headers: RequestParameter[];
  query: RequestParameter[];
  bodyKind: "template" | "form";
  /** `undefined` is the method's default. */
  body: string | undefined;
  textFields: Form["text"];
  fileFields: Form["files"];
  secrets: { name: string; value: string }[];
  usesOAuth: boolean;
  oauth: AsText<OAuthSettings>;
  arrival: "response" | "polling";
  polling: AsText<PollingSettings>;
  /** Part of the response mapping, but a job without a status field is not done until it matches. */
  actual_output: string;
  timeout_seconds: string;
  max_retries: string;
  extra_attempts: boolean;
  secret_origins: string;
}

export type RequestDraft = Draft<RequestValues>;

const DEFAULTS = connectorDefinitionSchema.parse({ url: "-", polling: { status_url: "-" } });
const DEFAULT_POLLING = { ...(DEFAULTS.polling as PollingSettings), status_url: "" };

export const BLANK_DEFINITION: ConnectorDefinition = { ...DEFAULTS, url: "", polling: undefined };

export function valuesOf(definition: ConnectorDefinition): RequestValues {
  const { method, url, headers, query, body, form, oauth, extra_attempts } = definition;
  const polling = definition.polling ?? DEFAULT_POLLING;
  return {
    ...{ method, url, headers, query, body, extra_attempts },
    bodyKind: form ? "form" : "template",
    textFields: form?.text ?? [],
    fileFields: form?.files ?? [],
    secrets: Object.entries(definition.secrets).map(([name, value]) => ({ name, value })),
    usesOAuth: oauth !== undefined,
    oauth: { token_url: "", client_id: "", client_secret: "", scope: "", audience: "", client_auth: "basic", ...oauth },
    arrival: definition.polling ? "polling" : "response",
    polling: {
      status_url: polling.status_url,
      method: polling.method,
      status_field: polling.status_field ?? "",
      done_values: polling.done_values.join(", "),
      pending_values: polling.pending_values.join(", "),
      failed_values: polling.failed_values.join(", "),
      error_field: polling.error_field ?? "",
      interval_ms: String(polling.interval_ms),
      timeout_seconds: String(polling.timeout_seconds),
    },
    actual_output: definition.response.actual_output ?? "",
    timeout_seconds: String(definition.timeout_seconds),
    max_retries: String(definition.max_retries),
    secret_origins: definition.secret_origins.join("\n"),
  };
}

/** Values that were not touched give back the definition that they came from, so saving does not deactivate it. */
export function definitionOf(values: RequestValues, response: ConnectorDefinition["response"]): ConnectorDefinition {
  const { method, bodyKind, extra_attempts } = values;
  const isForm = bodyKind === "form" && method !== "GET";
  const files = filled(values.fileFields).map(({ name, column }) => ({ name, column: column.trim() || name }));
  return {
    method,
    url: values.url.trim(),
    headers: filled(values.headers).map(withoutOldUses),
    query: filled(values.query).map(withoutOldUses),
    body: isForm ? undefined : values.body,
    form: isForm ? { text: filled(values.textFields), files } : undefined,
    secrets: Object.fromEntries(filled(values.secrets).map(({ name, value }) => [name, value])),
    secret_origins: listOf(values.secret_origins),
    oauth: values.usesOAuth ? oauthOf(values.oauth) : undefined,
    timeout_seconds: numberOr(values.timeout_seconds, DEFAULTS.timeout_seconds),
    max_retries: numberOr(values.max_retries, DEFAULTS.max_retries),
    extra_attempts,
    polling: values.arrival === "polling" ? pollingOf(values.polling) : undefined,
    response: { ...response, actual_output: values.actual_output.trim() || undefined },
  };
}

/** Without the rows that were added and left blank. */
function filled<Row extends { name: string }>(rows: Row[]): Row[] {
  return rows
    .filter((row) => Object.values(row).some((cell) => typeof cell === "string" && cell.trim() !== ""))
    .map((row) => ({ ...row, name: row.name.trim() }));
}

/** `uses` describes a stored secret, so it holds only while that secret is kept. */
function withoutOldUses({ uses, ...parameter }: RequestParameter): RequestParameter {
  return uses && parameter.secret && parameter.value === "" ? { ...parameter, uses } : parameter;
}

function oauthOf({ scope, audience, client_auth, ...client }: RequestValues["oauth"]): OAuthSettings {
  return {
    ...client,
    scope: scope.trim() || undefined,
    audience: audience.trim() || undefined,
    client_auth: client_auth === "body" ? "body" : "basic",
  };
}

function pollingOf(polling: RequestValues["polling"]): PollingSettings {
  return {
    status_url: polling.status_url.trim(),
    method: polling.method === "POST" ? "POST" : "GET",
    status_field: polling.status_field.trim() || undefined,
    done_values: listOf(polling.done_values),
    pending_values: listOf(polling.pending_values),
    failed_values: listOf(polling.failed_values),
    error_field: polling.error_field.trim() || undefined,
    interval_ms: numberOr(polling.interval_ms, DEFAULT_POLLING.interval_ms),
    timeout_seconds: numberOr(polling.timeout_seconds, DEFAULT_POLLING.timeout_seconds),
  };
}

function listOf(text: string): string[] {
  return text
    .split(/[,\n]/)
    .map((item) => item.trim())
    .filter(Boolean);
}

function numberOr(text: string, fallback: number): number {
  return text.trim() === "" ? fallback : Number(text);
}

/** The props that tie a control to one value of the OAuth or the polling settings. */
export function binderOf<Part extends "oauth" | "polling">(
  { values, change }: RequestDraft,
  part: Part,
): (key: keyof RequestValues[Part]) => { value: string; onValue(value: string): void } {
  return (key) => ({
    value: String(values[part][key]),
    onValue: (value) => change({ [part]: { ...values[part], [key]: value } }),
  });
}

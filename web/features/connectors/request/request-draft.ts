import type {
  Connector,
  ConnectorDefinition,
  ConnectorInput,
  PollingSettings,
  RequestParameter,
} from "../../../../src/core/contracts/connector.ts";
import { kindOf } from "../../../../src/core/protocols/kinds.ts";
import { mapSteps, type StepPhase } from "../../../../src/core/request/steps.ts";
import type { Draft } from "../../../components/forms/draft.ts";

export type RequestDraft = Draft<ConnectorInput>;

// The schema's defaults, written out so that the form opens without zod. A test keeps the two equal.
export const BLANK_POLLING: PollingSettings = {
  status_url: "",
  method: "GET",
  done_values: ["done", "completed", "succeeded"],
  pending_values: ["running", "pending", "queued"],
  failed_values: ["failed", "error", "cancelled"],
  interval_ms: 2000,
  timeout_seconds: 120,
};
export const BLANK_CONNECTOR: ConnectorInput = {
  name: "",
  description: "",
  method: "POST",
  url: "",
  headers: [],
  query: [],
  secrets: {},
  secret_origins: [],
  timeout_seconds: 60,
  max_retries: 1,
  extra_attempts: true,
  response: { format: "auto", custom: {} },
};

export function inputOf(connector: Connector): ConnectorInput {
  const { id, active, activation_blocker, last_test, variables, file_columns, uses_input, warnings, ...rest } =
    connector;
  const { created_at, updated_at, etag, used_by, ...input } = rest;
  return input;
}

/** Leaves out what the form holds but would not send. Untouched values stay as they are, and so stay active. */
export function definitionOf({ name: _, description: __, ...typed }: ConnectorInput): ConnectorDefinition {
  const kind = kindOf({ ...typed, url: typed.url.trim() });
  const form = typed.method === "GET" || kind !== "http" ? undefined : typed.form;
  return {
    ...typed,
    ...(kind !== "http" && { polling: undefined }),
    ...(kind !== "websocket" && typed.websocket && { websocket: undefined }),
    ...(kind !== "mcp" && typed.tool && { tool: undefined }),
    url: typed.url.trim(),
    headers: filled(typed.headers).map(withoutOldUses),
    query: filled(typed.query).map(withoutOldUses),
    ...(mapSteps(typed, (step) => ({ ...step, headers: filled(step.headers ?? []) })) as Pick<
      ConnectorDefinition,
      StepPhase
    >),
    body: form ? undefined : typed.body,
    form: form && {
      text: filled(form.text),
      files: filled(form.files).map(({ name, column }) => ({ name, column: column.trim() || name })),
    },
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

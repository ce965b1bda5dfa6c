import type { ConnectorDefinition, RequestParameter } from "../contracts/connector.ts";
import { kindOf } from "../protocols/kinds.ts";
import { bodyOf } from "./compile.ts";
import { type Placeholder, placeholdersIn } from "./placeholders.ts";
import { stepsOf } from "./steps.ts";

export interface ConnectorVariables {
  /** Other than `input`, in the order of their first use. */
  variables: string[];
  file_columns: string[];
  uses_input: boolean;
}

/** Every template of a definition, by its place. A stored secret's is made up from the placeholders that it uses. */
export function templatesOf(definition: ConnectorDefinition): [place: string, template: string][] {
  const listed = (
    place: string,
    fields: (Pick<RequestParameter, "value"> & { uses?: string[] })[],
  ): [string, string][] =>
    fields.map(({ value, uses = [] }, index) => [
      `${place}[${index}]`,
      value || uses.map((source) => `{{${source}}}`).join(""),
    ]);
  return [
    ["url", definition.url],
    ...listed("headers", definition.headers),
    ...listed("query", definition.query),
    ["body", bodyOf(definition) ?? ""],
    ...listed("form.text", definition.form?.text ?? []),
    ["websocket.opening", definition.websocket?.opening ?? ""],
    ["polling.status_url", definition.polling?.status_url ?? ""],
    ...stepsOf(definition).flatMap(({ place, step }): [string, string][] => [
      [`${place}.url`, step.url],
      ...listed(`${place}.headers`, step.headers),
      ...listed(`${place}.query`, step.query),
      [`${place}.body`, step.body ?? ""],
    ]),
  ];
}

function placeholdersOf(definition: ConnectorDefinition): Placeholder[] {
  return templatesOf(definition).flatMap(([, template]) => placeholdersIn(template));
}

export function namesUsed(definition: ConnectorDefinition, kind: Placeholder["kind"]): string[] {
  return [...new Set(placeholdersOf(definition).flatMap((used) => (used.kind === kind ? [used.name] : [])))];
}

/** What a case must supply. */
export function connectorVariables(definition: ConnectorDefinition): ConnectorVariables {
  const names = namesUsed(definition, "variable");
  return {
    variables: names.filter((name) => name !== "input"),
    file_columns: [...new Set(definition.form?.files.map(({ column }) => column))],
    uses_input:
      ["mcp", "ag_ui"].includes(definition.kind ?? "") ||
      names.includes("input") ||
      namesUsed(definition, "conversation").includes("messages"),
  };
}

/** Whether the system can tell which earlier turns a message follows. Protocols other than HTTP keep a session. */
export function linksTurns(definition: ConnectorDefinition): boolean {
  if (kindOf(definition) !== "http" || definition.open) return true;
  return placeholdersOf(definition).some(
    ({ kind, name }) =>
      kind === "conversation" ||
      kind === "previous" ||
      (kind === "variable" && /session|conversation|thread|chat/i.test(name)),
  );
}

export function sendsOnlyDocuments(definition: ConnectorDefinition): boolean {
  const { file_columns, uses_input } = connectorVariables(definition);
  return file_columns.length > 0 && !uses_input;
}

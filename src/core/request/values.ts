import type { Captured, Conversation } from "../contracts/connector-test.ts";
import { invalid } from "../errors.ts";
import { tryParseExact, type Value } from "../exact-json.ts";
import { asText, type Json, type JsonObject } from "../json.ts";
import type { Cookie } from "./cookies.ts";
import type { Placeholder } from "./placeholders.ts";

/** What the replies of a connector's `login` and `open` have given. */
export interface StepValues {
  login: Captured;
  open: Captured;
  cookies: Cookie[];
}

export const NO_STEP_VALUES: StepValues = { login: {}, open: {}, cookies: [] };

/** What fills the placeholders of one call. */
export interface CallValues {
  input: Json;
  variables: JsonObject;
  conversation: Conversation;
  secrets: Record<string, string>;
  /** From a job's first response. */
  response?: Captured;
  steps?: StepValues;
}

export function valueFor({ kind, name, source }: Placeholder, values: CallValues): Value {
  const { input, conversation } = values;
  switch (kind) {
    case "variable":
      if (name === "input") return input;
      if (Object.hasOwn(values.variables, name)) return values.variables[name] ?? null;
      throw invalid(
        "variable_missing",
        `{{${name}}} has no value. Give it one in variables, or in a dataset column of that name.`,
      );
    case "secret":
      if (Object.hasOwn(values.secrets, name)) return values.secrets[name] ?? "";
      throw invalid("secret_missing", `{{${source}}} has no value. Add ${name} to the connector's secrets.`);
    case "conversation":
      return name === "id" ? conversation.id : [...conversation.messages, { role: "user", content: asText(input) }];
    case "previous":
      if (conversation.previous === null) return "";
      return captured(
        conversation.previous,
        name,
        "previous_not_found",
        `{{${source}}} has no match in the conversation's earlier responses. Check the path against a test's response.`,
      );
    case "login":
    case "open":
      return captured(
        values.steps?.[kind] ?? {},
        name,
        `${kind}_value_not_found`,
        `{{${source}}} has no match in what ${kind} has replied so far. Check the path against that reply, which a test shows.`,
      );
    case "response":
      return captured(
        values.response ?? {},
        name,
        "job_id_not_found",
        `The status URL uses {{${source}}}, which the first response does not have. Use a field of that response, which a test shows.`,
      );
  }
}

function captured(values: Captured, path: string, code: string, message: string): Value {
  const value = Object.hasOwn(values, path) ? tryParseExact(values[path] ?? "") : undefined;
  if (value === undefined) throw invalid(code, message);
  return value;
}

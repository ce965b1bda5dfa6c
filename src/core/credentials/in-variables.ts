// Credentials that reach a request as the value of a variable: from a suite, a run, a schedule or a case.

import type { ConnectorDefinitionInput } from "../contracts/connector.ts";
import { asText, isJsonObject, type Json, type JsonObject } from "../json.ts";
import { placeholdersIn } from "../request/placeholders.ts";
import { type RequestValue, requestValues } from "../request/rewrite-values.ts";
import { jsonValues } from "../request/text-values.ts";
import { credentialsInText } from "./find-in-text.ts";
import { kindOfName } from "./names.ts";
import { isCredential } from "./recognise.ts";
import { SECRET_MASK } from "./scrub.ts";
import { hasCredentialShape, isPlainWord } from "./shapes.ts";

/** A field of a request that a variable fills. */
export interface VariableUse {
  variable: string;
  /** `body` is that of the question. The rest say who is asking. */
  where: "header" | "query" | "step" | "body" | "secret";
  name: string;
}

export interface UsedCredential {
  variable: string;
  value: string;
  /**
   * It lets the caller in, so it is masked in replies too. Any other, such as a `password` beside the question, may be
   * what a case is about, and masking it would hide a leak from the check that looks for it.
   */
  grantsAccess: boolean;
}

/** The only key of an object that stands for a variable's value, and holds it encrypted. */
export const SEALED = "{{sealed}}";

/** An MCP tool takes any variable that one of its arguments is named after. */
const ANY = "*";
const STRING_OR_PLACEHOLDER = /"(?:[^"\\]|\\.)*"|\{\{[^{}]*\}\}/g;
const LONGEST_CREDENTIAL = 10_000;
const SCHEME = /^(?:bearer|basic|token) /i;
const ACCESS = /key|token|auth|jwt|client|api/i;

/** Those in prose, such as a prompt, are left out. */
export function variableUses(definition: ConnectorDefinitionInput): VariableUse[] {
  const { url, headers = [], query = [] } = definition;
  const values = requestValues(definition, { inLogin: true }).flatMap(withinTemplate);
  const fields = values.flatMap(({ where, inStep, key, text }) => {
    if (where === "header") return { where, name: key, text };
    if (/\s/.test(text.replace(SCHEME, ""))) return [];
    const isInAddress = where === "query" || where === "path";
    return { where: isInAddress ? "query" : inStep ? "step" : "body", name: key, text } as const;
  });
  const marked = [...headers, ...query].flatMap(({ name, secret, value, uses = [] }) =>
    secret ? ({ where: "secret", name, text: `${value}${uses.map((each) => `{{${each}}}`)}` } as const) : [],
  );
  const origin = { where: "query", name: "", text: /^[^/?]*/.exec(url)?.[0] ?? "" } as const;
  const uses = [...fields, ...marked, origin].flatMap(({ text, ...field }) =>
    placeholdersIn(text).flatMap(({ kind, name }) =>
      kind === "variable" && name !== "input" ? { ...field, variable: name } : [],
    ),
  );
  return definition.kind === "mcp" ? [...uses, { variable: ANY, where: "body", name: "" }] : uses;
}

/** A body such as `{"messages": {{conversation.messages}}}` is JSON only once it is filled. */
function withinTemplate(value: RequestValue): RequestValue[] {
  if (value.where !== "body" || value.key !== "") return [value];
  const quoted = value.text.replace(STRING_OR_PLACEHOLDER, (found) =>
    found[0] === "{" ? JSON.stringify(found) : found,
  );
  return jsonValues(quoted)?.map((field) => ({ ...value, ...field })) ?? [value];
}

export function usedCredentials(uses: VariableUse[], variables: JsonObject): UsedCredential[] {
  const named = uses.flatMap((use) =>
    use.variable === ANY ? Object.keys(variables).map((variable) => ({ ...use, variable, name: variable })) : use,
  );
  return named.flatMap(({ variable, where, name: field }) => {
    const value = Object.hasOwn(variables, variable) ? asText(variables[variable] ?? "") : "";
    if (value === "" || value.length > LONGEST_CREDENTIAL) return [];
    if (where === "secret") return { variable, value, grantsAccess: true };
    const place = where === "step" ? "body" : where;
    const inner = credentialsInText(value).map((found) => ({ ...found, where: place }));
    return [{ name: field, value, where: place }, { name: variable, value, where: "body" as const }, ...inner]
      .filter(isCredential)
      .map((found) => ({ variable, value: found.value, grantsAccess: grantsAccess(where, found.name, found.value) }));
  });
}

function grantsAccess(where: VariableUse["where"], name: string, value: string): boolean {
  const kind = kindOfName(name);
  if (where === "body") return kind === "credential" && ACCESS.test(name) && !isPlainWord(value);
  if (hasCredentialShape(value) || kind === "credential") return true;
  // A `code` or a short `key` is as often the product or the ticket that the answer is about.
  return kind !== "unknown" && !/(?:id|session|code|ticket)$/i.test(name) && /^(?=.*\d)\S{12,}$/.test(value);
}

/** By its own name and look, whatever it is used for. */
export function holdsCredential(name: string, given: Json): boolean {
  const value = asText(given);
  if (value.length > LONGEST_CREDENTIAL) return false;
  return isCredential({ where: "body", name, value }) || credentialsInText(value).length > 0;
}

export function isSealed(value: Json | undefined): value is { [SEALED]: string } {
  return isJsonObject(value) && typeof value[SEALED] === "string";
}

/** As the API gives them. A run of an older release may have one in clear. */
export function shownVariables(variables: JsonObject): JsonObject {
  const shown = Object.entries(variables).map(([name, value]) => [
    name,
    isSealed(value) || holdsCredential(name, value) ? SECRET_MASK : value,
  ]);
  return Object.fromEntries(shown);
}

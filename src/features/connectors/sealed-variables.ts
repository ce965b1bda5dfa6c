import type { ConnectorDefinition } from "../../core/contracts/connector.ts";
import {
  holdsCredential,
  isSealed,
  SEALED,
  usedCredentials,
  variableUses,
} from "../../core/credentials/in-variables.ts";
import { SECRET_MASK } from "../../core/credentials/scrub.ts";
import { invalid, unlessRefused } from "../../core/errors.ts";
import type { Json, JsonObject } from "../../core/json.ts";
import { refusalAt } from "../../core/validation/error-place.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { sealText, unsealText } from "../../platform/secrets/index.ts";
import { findConnector } from "./queries.ts";

interface Setting {
  /** What will send them, which shows more of them to be credentials. */
  connector: ConnectorDefinition | string | undefined;
  /** Where a value that is given as the mask comes from. */
  stored?: JsonObject;
}

export type VariableOpener = (variables: JsonObject) => Promise<JsonObject>;

/** Variables as they may be stored: those that hold a credential are encrypted. */
export async function sealVariables(
  env: Env,
  scope: Scope,
  given: JsonObject,
  { connector, stored = {} }: Setting,
): Promise<JsonObject> {
  if (Object.keys(given).length === 0) return given;
  const definition =
    typeof connector === "string"
      ? (await findConnector(database(env), scope, connector).catch(unlessRefused))?.definition
      : connector;
  const uses = definition ? variableUses(definition) : [];
  const kept: [string, Json][] = [];
  for (const [name, written] of Object.entries(given)) {
    if (written === SECRET_MASK && !Object.hasOwn(stored, name)) {
      throw refusalAt("variables", "secret_required", `${name} is a secret, and none is stored. Type its value.`);
    }
    const value = written === SECRET_MASK ? (stored[name] as Json) : written;
    const isClear =
      !isSealed(value) && (holdsCredential(name, value) || usedCredentials(uses, { [name]: value }).length > 0);
    kept.push([name, isClear ? { [SEALED]: await sealText(env, scope, placeOf(name), JSON.stringify(value)) } : value]);
  }
  return Object.fromEntries(kept);
}

/** Decrypts each value once, however many calls use it. */
export function variableOpener(env: Env, scope: Scope): VariableOpener {
  const opened = new Map<string, Json>();
  return async (variables) => {
    let clear = variables;
    for (const [name, value] of Object.entries(variables)) {
      if (!isSealed(value)) continue;
      const key = `${name} ${value[SEALED]}`;
      if (!opened.has(key)) {
        const text = await unsealText(env, scope, placeOf(name), value[SEALED]).catch(unlessRefused);
        if (!text) throw invalid("secret_missing", `The variable ${name} can no longer be read. Type it again.`);
        opened.set(key, JSON.parse(text));
      }
      clear = { ...clear, [name]: opened.get(key) as Json };
    }
    return clear;
  };
}

function placeOf(name: string): string {
  return `variable ${name}`;
}

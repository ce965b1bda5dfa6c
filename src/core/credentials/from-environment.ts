import type { ConnectorDefinitionInput } from "../contracts/connector.ts";
import { isJsonObject, type Json } from "../json.ts";
import { wordsOf } from "./names.ts";

const SCHEME = /^(?:bearer|basic|token) /i;
const IS_FILLED_IN = /^$|\$\{[A-Za-z_]\w*\}|^\{\{[^{}]+\}\}$/;

/** A copy that is safe to commit: each secret's value is `${NAME}`, for a suite file to take from the environment. */
export function secretsFromEnvironment(connector: ConnectorDefinitionInput): { connector: Json; names: string[] } {
  const names = new Map<string, string>();

  function reference(label: string, written: string): string {
    const [scheme = ""] = SCHEME.exec(written) ?? [];
    const value = written.slice(scheme.length);
    if (IS_FILLED_IN.test(value)) return written;
    const base = wordsOf(label)
      .join("_")
      .toUpperCase()
      .replace(/\W/g, "")
      .replace(/^(?=\d|$)/, "KEY_");
    let name = names.get(value) ?? base;
    for (let n = 2; !names.has(value) && [...names.values()].includes(name); n += 1) name = `${base}_${n}`;
    names.set(value, name);
    return `${scheme}\${${name}}`;
  }

  const text = JSON.stringify(connector, (key, value: Json) => {
    if (key === "client_secret" && typeof value === "string") return reference(key, value);
    if (!isJsonObject(value)) return value;
    if (key === "secrets")
      return Object.fromEntries(Object.entries(value).map(([name, secret]) => [name, reference(name, String(secret))]));
    return value.secret === true ? { ...value, value: reference(String(value.name), String(value.value)) } : value;
  });
  return { connector: JSON.parse(text), names: [...names.values()] };
}

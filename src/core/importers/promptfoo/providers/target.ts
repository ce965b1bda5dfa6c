import type { ConnectorDefinitionInput } from "../../../contracts/connector.ts";
import type { JsonObject } from "../../../json.ts";
import type { Entry, Notes } from "../entry.ts";
import type { ConfigFolder } from "../files.ts";
import type { Scope } from "../template.ts";

/** A provider as the configuration has it. */
export interface Provider {
  entry: Entry;
  id: string;
  config: Entry;
}

/** A provider as a connector. */
export interface Target {
  connector: ConnectorDefinitionInput;
  /** `input`, and the other columns that the request needs. */
  columns(prompt: string, scope: Scope): JsonObject;
}

export interface ProviderContext {
  /** The configuration's own `env`. */
  env: JsonObject;
  folder: ConfigFolder;
  notes: Notes;
  columnOf(variable: string): string;
}

/** An answer path that matches nothing, so that every call errors, and suggests a path, until it is set. */
export const UNSET_PATH = "put_the_answer_path_here";

/** A provider is its id, an object with an `id`, or an object under its id. */
export function providerOf(written: Entry): Provider {
  const [key] = written.keys;
  const isKeyed = key !== undefined && written.keys.length === 1 && key !== "id";
  const entry = isKeyed ? written.at(key) : written;
  return { entry, id: (isKeyed ? key : (entry.text ?? entry.at("id").text)) ?? "", config: entry.at("config") };
}

import type { ConnectorDefinition, FrozenConnector } from "../../core/contracts/connector.ts";
import { conflict } from "../../core/errors.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { activationBlocker, isActive } from "./present-connector.ts";
import { type ConnectorRow, findConnector } from "./queries.ts";
import { secretOwner } from "./secrets.ts";

/** A saved connector's name or id, or what `prepareInlineConnector` returned for the suite `owner`. */
export type ConnectorReference = string | { owner: string; name?: string; definition: ConnectorDefinition };

/** Throws `connector_inactive` for a saved connector that is not active. */
export async function freezeConnector(env: Env, scope: Scope, reference: ConnectorReference): Promise<FrozenConnector> {
  if (typeof reference !== "string")
    return freeze(null, reference.name ?? "inline", reference.owner, reference.definition);
  const row = await findConnector(database(env), scope, reference);
  if (isActive(row)) return freezeSaved(row);
  throw conflict(
    "connector_inactive",
    `The connector "${row.name}" is not active. ${activationBlocker(row) ?? "An admin can activate it."}`,
  );
}

export function freezeSaved({ id, name, definition }: ConnectorRow): FrozenConnector {
  return freeze(id, name, id, definition);
}

function freeze(id: string | null, name: string, holder: string, definition: ConnectorDefinition): FrozenConnector {
  const { extra_attempts } = definition;
  return {
    id,
    name,
    fingerprint: fingerprintOf(definition),
    secret_owner: secretOwner(holder),
    extra_attempts,
    definition,
  };
}

import type { Connector, ConnectorDefinition } from "../../core/contracts/connector.ts";
import { mappingFor } from "../../core/protocols/kinds.ts";
import { connectorVariables } from "../../core/request/uses.ts";
import { warningsAbout } from "../../core/request/warnings.ts";
import type { Env } from "../../platform/env.ts";
import type { ConnectorRow } from "./queries.ts";

export function isActive({ revision, activeRevision }: ConnectorRow): boolean {
  return activeRevision === revision;
}

export function isHosted(env: Env): boolean {
  return env.SELF_HOSTED !== "true";
}

export function connectorWarnings(env: Env, definition: ConnectorDefinition): string[] {
  return warningsAbout(definition, isHosted(env));
}

export function activationBlocker({ lastTest, testedRevision, revision, definition }: ConnectorRow): string | null {
  if (!lastTest) return "Run a test first.";
  if (testedRevision !== revision) return "The request was edited after its last test. Run a test again.";
  if (!lastTest.ok) return "The last test failed. Fix the cause and run a test again.";
  return mappingFor(definition, definition.response).actual_output
    ? null
    : "Set the path of the answer, response.actual_output.";
}

export function presentConnector(env: Env, row: ConnectorRow): Connector {
  const { id, name, description, definition, lastTest } = row;
  const { variables, file_columns, uses_input } = connectorVariables(definition);
  return {
    id,
    name,
    description,
    ...definition,
    active: isActive(row),
    activation_blocker: isActive(row) ? null : activationBlocker(row),
    last_test: lastTest && { ...lastTest, stale: row.testedRevision !== row.revision },
    variables,
    file_columns,
    uses_input,
    warnings: connectorWarnings(env, definition),
    created_at: row.createdAt,
    updated_at: row.updatedAt,
  };
}

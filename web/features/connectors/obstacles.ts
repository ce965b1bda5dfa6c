import type { Connector, ConnectorDefinition, ResponseMapping } from "../../../src/core/contracts/connector.ts";
import { mappingFor } from "../../../src/core/protocols/kinds.ts";

/** Why a connector cannot be activated with this mapping, which may not be saved yet. */
export function activationObstacle(connector: Connector, mapping: ResponseMapping): string | undefined {
  const test = connector.last_test;
  if (!test) return "Run a test first.";
  if (test.stale) return "The request changed after its last test. Run a test again.";
  if (!test.ok) return "The last test failed. Run one that passes.";
  return mappingFor(connector, mapping).actual_output ? undefined : "Set the actual output path first.";
}

/** Why a test would only wait until its time is up. */
export function testObstacle({
  polling,
  response,
}: Pick<ConnectorDefinition, "polling" | "response">): string | undefined {
  if (!polling || polling.status_field || response.actual_output) return undefined;
  return "Set a status field or the actual output path, to tell when a job is done.";
}

import type { Connector, ResponseMapping } from "../../../src/core/contracts/connector.ts";

/** Why a connector cannot be activated with this mapping, which may not be saved yet. */
export function activationObstacle({ last_test: test }: Connector, mapping: ResponseMapping): string | undefined {
  if (!test) return "Run a test first.";
  if (test.stale) return "The request changed after its last test. Run a test again.";
  if (!test.ok) return "The last test failed. Run one that passes.";
  return mapping.actual_output ? undefined : "Set the actual output path first.";
}

import { createHash } from "node:crypto";
import type { ConnectorDefinition } from "../../core/contracts/connector.ts";
import { canonicalJson } from "../../core/json.ts";

/** Of a definition without its secrets. */
export function fingerprintOf({ extra_attempts: _extraAttempts, ...definition }: ConnectorDefinition): string {
  const { kind = "http", ...withoutKind } = definition;
  const written = canonicalJson(kind === "http" ? withoutKind : definition);
  return createHash("sha256").update(written).digest("hex").slice(0, 16);
}

/** Whether a test of one definition, without its secrets, also holds for the other. */
export function isSameRequest(before: ConnectorDefinition, after: ConnectorDefinition): boolean {
  return fingerprintOf(before) === fingerprintOf({ ...after, response: before.response });
}

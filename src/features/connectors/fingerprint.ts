import { createHash } from "node:crypto";
import type { ConnectorDefinition } from "../../core/contracts/connector.ts";
import { isJsonObject } from "../../core/json.ts";

/** The same for the same content, in whatever order its keys were written. */
function digest(value: unknown): string {
  const sorted = (_: string, item: unknown): unknown =>
    isJsonObject(item) ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1))) : item;
  return createHash("sha256").update(JSON.stringify(value, sorted)).digest("hex").slice(0, 16);
}

/** Of a definition without its secrets. */
export function fingerprintOf({ extra_attempts: _extraAttempts, ...definition }: ConnectorDefinition): string {
  return digest(definition);
}

/** Whether a test of one definition, without its secrets, also holds for the other. */
export function isSameRequest(before: ConnectorDefinition, after: ConnectorDefinition): boolean {
  return fingerprintOf(before) === fingerprintOf({ ...after, response: before.response });
}

import type { ConnectorDefinition } from "../contracts/connector.ts";
import { ANY_ORIGIN, hasOpenHost } from "../request/origins.ts";
import { secretSlots } from "../request/secret-slots.ts";
import { stepsOf } from "../request/steps.ts";
import { protectCredentials } from "./protect.ts";
import { protectAddress } from "./protect-address.ts";

/**
 * `protectCredentials` for a definition that must go on working unattended. One that had no secret could call any
 * host that a variable names, and nothing tells which hosts those are, so it keeps that right, with a warning.
 */
export function protectStored(definition: ConnectorDefinition): ConnectorDefinition {
  const guarded = protectCredentials(definition);
  const gainedSecrets = secretSlots(definition).length === 0 && secretSlots(guarded).length > 0;
  const namesNoOrigins = definition.secret_origins.length === 0 && stepsOf(definition).length === 0;
  const needsOrigins = gainedSecrets && namesNoOrigins && hasOpenHost(definition);
  return needsOrigins ? { ...guarded, secret_origins: [ANY_ORIGIN] } : guarded;
}

/** Of a stored connector and the address of a stored judge. */
export function hasClearCredentials(connector: ConnectorDefinition, judgeAddress = ""): boolean {
  const gained = secretSlots(protectCredentials(connector)).length - secretSlots(connector).length;
  return gained + protectAddress(judgeAddress).secrets.length > 0;
}

import { AppError } from "../../../core/errors.ts";
import type { Env } from "../../env.ts";
import type { Scope } from "../../scope.ts";
import { type Stub, stubOf } from "../../stub.ts";
import type { RelayObject } from "./relay-object.ts";

export const RELAY_OFFLINE = "relay_offline";

/** The project is a part of the object's name, so no name leads to another tenant's relay. */
export function relayObject(env: Env, scope: Scope, name: string): Stub<RelayObject> {
  return stubOf(env.RELAYS, `${scope.projectId}:${name}`);
}

export function upgradeRelay(
  relay: Stub<RelayObject>,
  query: { instance: string } | { call: string },
): Promise<Response> {
  return relay.fetch(`http://relay/?${new URLSearchParams(query)}`, { headers: { upgrade: "websocket" } });
}

export function relayOffline(name: string): AppError {
  const fix = `Start it inside your network with "plumbline relay --name ${name}".`;
  return new AppError("unavailable", RELAY_OFFLINE, `The relay "${name}" is not connected. ${fix}`);
}

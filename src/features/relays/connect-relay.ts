import { conflict } from "../../core/errors.ts";
import type { Env } from "../../platform/env.ts";
import { relayObject, upgradeRelay } from "../../platform/outbound/index.ts";
import type { Scope } from "../../platform/scope.ts";
import { findRelay } from "./read-relays.ts";

export async function connectRelay(
  env: Env,
  scope: Scope,
  nameOrId: string,
  instance: string,
  request: Request,
): Promise<Response> {
  const { name } = await findRelay(env, scope, nameOrId);
  if (request.headers.get("upgrade")?.toLowerCase() !== "websocket") {
    throw conflict("websocket_required", "A relay connects with a WebSocket. Let any proxy on the way pass those.");
  }
  return upgradeRelay(relayObject(env, scope, name), { instance });
}

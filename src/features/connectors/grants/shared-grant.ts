import { createHash } from "node:crypto";
import type { Fault } from "../../../core/response/classify-status.ts";
import type { Env } from "../../../platform/env.ts";
import type { Scope } from "../../../platform/scope.ts";
import { stubOf } from "../../../platform/stub.ts";
import { type Asked, GrantCache } from "./grant.ts";

/** Spares the Callers of an isolate a message for each call. */
const nearby = new GrantCache();

/**
 * The grant for `identity`, which holds all that goes into asking for it. It is asked for once, however many wait.
 * `refused` is the id of one that the endpoint has just answered with 401.
 */
export async function sharedGrant<Value, Failed extends Fault>(
  env: Env,
  scope: Scope,
  identity: unknown,
  refused: string | undefined,
  ask: () => Promise<Asked<Value, Failed>>,
): Promise<Asked<Value, Failed>> {
  const key = createHash("sha256")
    .update(JSON.stringify([scope.projectId, identity]))
    .digest("hex");
  const share = (): Promise<Asked<unknown, Fault>> => stubOf(env.GRANTS, scope.projectId).share(key, refused, ask);
  // The caller that was asking for all may have gone away, and another then takes its place.
  return (nearby.usable(key, refused) ?? nearby.keep(key, await share().catch(share))) as Asked<Value, Failed>;
}

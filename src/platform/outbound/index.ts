import { invalid } from "../../core/errors.ts";
import type { Env } from "../env.ts";
import type { Scope } from "../scope.ts";
import { parseRanges, refusalOf } from "./address-policy.ts";
import { relayedFetch } from "./relay/relayed-fetch.ts";
import { resolveName } from "./resolve.ts";

export { RELAY_OFFLINE, relayObject, upgradeRelay } from "./relay/reach-relay.ts";
export { arrivalTime, isRelayed, relayFailure } from "./relay/relayed-fetch.ts";

/** Whose call it is, and the name of the relay that makes it, if any. */
export interface OutboundRoute {
  scope: Scope;
  relay?: string;
}

const REMEMBER_MS = 30_000;
const MAX_REMEMBERED = 1_000;

/** Until when each host counts as checked. Refusals are not kept, so a corrected DNS record works at once. */
const approvedUntil = new Map<string, number>();
const departures = new WeakMap<Response, number>();

/**
 * The only way to an address that a user gave. It follows no redirect, since that would skip the check. A relay's
 * calls do not leave from this server, and the relay checks them against its own list.
 */
export function guardedFetch(env: Env, route?: OutboundRoute): typeof fetch {
  return async (input, init) => {
    if (route?.relay) return relayedFetch(env, route.scope, route.relay, new Request(input, init));
    await assertAllowed(env, new URL(input instanceof Request ? input.url : input));
    const sentAt = Date.now();
    // On one machine the global `fetch` reaches the same filter through another Worker, at three times the cost.
    const response = await (env.NETWORK ?? globalThis).fetch(input, { ...init, redirect: "manual" });
    departures.set(response, sentAt);
    return response;
  };
}

/** When the request left, after its address had been looked up and checked. */
export function departureTime(response: Response): number | undefined {
  return departures.get(response);
}

/** Throws `address_not_allowed`, or a `TypeError` when the name does not resolve. */
export async function assertAllowed(env: Env, url: URL): Promise<void> {
  const host = url.protocol + url.hostname;
  if ((approvedUntil.get(host) ?? 0) > Date.now()) return;
  const allowed = parseRanges(env.ALLOW_NETWORK ?? "");
  const refusal = await refusalOf(url, { allowed, resolve: (name) => resolveName(env, name) });
  if (refusal) throw invalid("address_not_allowed", refusal);
  if (approvedUntil.size >= MAX_REMEMBERED) approvedUntil.clear();
  approvedUntil.set(host, Date.now() + REMEMBER_MS);
}

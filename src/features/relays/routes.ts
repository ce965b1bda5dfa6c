import { relaysRoutes as routes } from "../../core/contracts/routes/relays.ts";
import { type Endpoint, implement } from "../../platform/http/endpoint.ts";
import { connectRelay } from "./connect-relay.ts";
import { deleteRelay } from "./delete-relay.ts";
import { findRelay, listRelays, presentRelay } from "./read-relays.ts";
import { createRelay, reportRelay } from "./save-relay.ts";

export const relaysEndpoints: Endpoint[] = [
  implement(routes.list, ({ env, scope, query }) => listRelays(env, scope, query)),
  implement(routes.create, ({ env, scope, actor, body }) => createRelay(env, scope, actor, body)),
  implement(routes.report, ({ env, scope, actor, body }) => reportRelay(env, scope, actor, body)),
  implement(routes.get, async ({ env, scope, params }) =>
    presentRelay(env, scope, await findRelay(env, scope, params.relay)),
  ),
  implement(routes.remove, ({ env, scope, actor, params }) => deleteRelay(env, scope, actor, params.relay)),
  implement(routes.connect, ({ env, scope, params, query, request }) =>
    connectRelay(env, scope, params.relay, query.instance, request),
  ),
];

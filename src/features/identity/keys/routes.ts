import { apiKeyRoutes as routes } from "../../../core/contracts/routes/identity.ts";
import { type Endpoint, implement } from "../../../platform/http/endpoint.ts";
import { createKey } from "./create-key.ts";
import { getKey, pageOfKeys } from "./read-keys.ts";
import { revokeKey } from "./revoke-key.ts";

export const keyEndpoints: Endpoint[] = [
  implement(routes.list, ({ env, scope, query }) => pageOfKeys(env, scope, query)),
  implement(routes.create, ({ env, scope, actor, body }) => createKey(env, scope, actor, body)),
  implement(routes.get, ({ env, scope, params }) => getKey(env, scope, params.api_key)),
  implement(routes.revoke, ({ env, scope, actor, params }) => revokeKey(env, scope, actor, params.api_key)),
];

import { draftingRoutes as routes } from "../../core/contracts/routes/drafting.ts";
import { type Endpoint, implement } from "../../platform/http/endpoint.ts";
import { acceptDrafts } from "./accept-drafts.ts";
import { cancelDrafting, deleteDrafting, resumeDrafting } from "./control-drafting.ts";
import { findDrafting } from "./reach-drafting.ts";
import { listDraftings, readDrafts } from "./read-draftings.ts";
import { forecastDrafting, startDrafting } from "./start-drafting.ts";

export const draftingEndpoints: Endpoint[] = [
  implement(routes.list, ({ env, scope, query }) => listDraftings(env, scope, query)),
  implement(routes.start, ({ env, scope, actor, body, headers }) =>
    startDrafting(env, scope, actor, body, headers["idempotency-key"] ?? null),
  ),
  implement(routes.forecast, ({ env, scope, body }) => forecastDrafting(env, scope, body)),
  implement(routes.get, async ({ env, scope, params }) => (await findDrafting(env, scope, params.drafting)).view),
  implement(routes.drafts, ({ env, scope, params }) => readDrafts(env, scope, params.drafting)),
  implement(routes.cancel, ({ env, scope, params }) => cancelDrafting(env, scope, params.drafting)),
  implement(routes.resume, ({ env, scope, params }) => resumeDrafting(env, scope, params.drafting)),
  implement(routes.accept, ({ env, scope, actor, params, body }) =>
    acceptDrafts(env, scope, actor, params.drafting, body),
  ),
  implement(routes.delete, ({ env, scope, actor, params }) => deleteDrafting(env, scope, actor, params.drafting)),
];

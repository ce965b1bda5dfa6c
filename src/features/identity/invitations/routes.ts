import { memberRoutes as routes } from "../../../core/contracts/routes/identity.ts";
import { type Endpoint, implement } from "../../../platform/http/endpoint.ts";
import { publicOrigin } from "../../../platform/http/origin.ts";
import { requirePerson } from "../roles.ts";
import { acceptInvitation, previewInvitation } from "./accept.ts";
import { invite, pageOfInvitations, withdrawInvitation } from "./invite.ts";

export const invitationEndpoints: Endpoint[] = [
  implement(routes.listInvitations, ({ env, scope, query }) => pageOfInvitations(env, scope, query)),
  implement(routes.invite, ({ env, scope, actor, body, request }) =>
    invite(env, scope, actor, { ...body, origin: publicOrigin(env, request) }),
  ),
  implement(routes.withdrawInvitation, ({ env, scope, actor, params }) =>
    withdrawInvitation(env, scope, actor, params.invitation),
  ),
  implement(routes.previewInvitation, ({ env, body }) => previewInvitation(env, body.token)),
  implement(routes.acceptInvitation, ({ env, actor, body }) => {
    requirePerson(actor);
    return acceptInvitation(env, actor.id, body.token);
  }),
];

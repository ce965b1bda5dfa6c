import { identityRoutes, memberRoutes } from "../../../core/contracts/routes/identity.ts";
import { database } from "../../../platform/db/database.ts";
import { toPage } from "../../../platform/db/paging.ts";
import { type Endpoint, implement } from "../../../platform/http/endpoint.ts";
import { changeRole, getMember, removeMember } from "./change-member.ts";
import { listMembers } from "./queries.ts";
import { describeCaller, getOrganization, pageOfOrganizations } from "./read-organizations.ts";
import { createOrganization, renameOrganization } from "./save-organization.ts";

export const organizationEndpoints: Endpoint[] = [
  implement(identityRoutes.me, ({ env, actor }) => describeCaller(env, actor)),
  implement(identityRoutes.listOrganizations, ({ env, actor, query }) => pageOfOrganizations(env, actor, query)),
  implement(identityRoutes.createOrganization, ({ env, actor, body }) => createOrganization(env, actor, body.name)),
  implement(identityRoutes.getOrganization, ({ env, scope, actor }) => getOrganization(env, scope, actor.role)),
  implement(identityRoutes.renameOrganization, ({ env, scope, actor, body }) =>
    renameOrganization(env, scope, actor, body.name),
  ),
  implement(memberRoutes.list, async ({ env, scope, query }) =>
    toPage(await listMembers(database(env), scope, query), query, (member) => member),
  ),
  implement(memberRoutes.get, ({ env, scope, params }) => getMember(env, scope, { id: params.member })),
  implement(memberRoutes.changeRole, ({ env, scope, actor, params, body }) =>
    changeRole(env, scope, actor, { id: params.member, role: body.role }),
  ),
  implement(memberRoutes.remove, ({ env, scope, actor, params }) =>
    removeMember(env, scope, actor, { id: params.member }),
  ),
  implement(memberRoutes.leave, ({ env, scope, actor }) => removeMember(env, scope, actor, { userId: actor.id })),
];

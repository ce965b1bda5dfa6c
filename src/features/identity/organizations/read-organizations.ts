import type { Page, PageQuery, Role } from "../../../core/contracts/common.ts";
import type { Me, Organization } from "../../../core/contracts/identity.ts";
import { notFound } from "../../../core/errors.ts";
import { database } from "../../../platform/db/database.ts";
import { toPage } from "../../../platform/db/paging.ts";
import type { Env } from "../../../platform/env.ts";
import type { Actor, OrganizationScope } from "../../../platform/scope.ts";
import { findUser, hasPassword } from "../accounts/queries.ts";
import { findOrganization, findProjectOfKey, listOrganizationsOf, listProjectsOf } from "./queries.ts";

export async function getOrganization(env: Env, scope: OrganizationScope, role: Role): Promise<Organization> {
  const organization = await findOrganization(database(env), scope);
  if (!organization) throw notFound("organization");
  return { ...organization, role };
}

export async function pageOfOrganizations(env: Env, actor: Actor, query: PageQuery): Promise<Page<Organization>> {
  const db = database(env);
  if (actor.type === "user") return toPage(await listOrganizationsOf(db, actor.id, query), query, (row) => row);
  const project = await findProjectOfKey(db, actor.id);
  return { items: project ? [{ ...project.organization, role: actor.role }] : [], next_cursor: null };
}

export async function describeCaller(env: Env, actor: Actor): Promise<Me> {
  return actor.type === "user" ? describePerson(env, actor) : describeKey(env, actor);
}

async function describePerson(env: Env, { id }: Actor): Promise<Me> {
  const db = database(env);
  const [user, has_password, organizations, projects] = await Promise.all([
    findUser(db, id),
    hasPassword(db, id),
    listOrganizationsOf(db, id, { limit: 1_000 }),
    listProjectsOf(db, id),
  ]);
  if (!user) throw notFound("user");
  const grouped = Map.groupBy(projects, (project) => project.organization.id);
  return {
    user: { id, name: user.name, email: user.email, has_password },
    api_key: null,
    organizations: organizations.toReversed().map((organization) => ({
      ...organization,
      projects: grouped.get(organization.id)?.map(({ id, name }) => ({ id, name })) ?? [],
    })),
  };
}

async function describeKey(env: Env, { id, name, role }: Actor): Promise<Me> {
  const found = await findProjectOfKey(database(env), id);
  if (!found) throw notFound("API key");
  const { organization, ...project } = found;
  return { user: null, api_key: { id, name }, organizations: [{ ...organization, role, projects: [project] }] };
}

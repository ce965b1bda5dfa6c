import type { NewProject, Project } from "../../core/contracts/project.ts";
import { conflict } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { auditEntry } from "../../platform/audit.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import { newId } from "../../platform/ids.ts";
import type { Actor, OrganizationScope, Scope } from "../../platform/scope.ts";
import { countProjects, insertProject, setProjectSettings } from "./queries.ts";
import { getProject } from "./read-projects.ts";

export async function createProject(
  env: Env,
  organization: OrganizationScope,
  actor: Actor,
  input: NewProject,
): Promise<Project> {
  const db = database(env);
  if ((await countProjects(db, organization)) >= LIMITS.projects) {
    throw conflict("too_many_projects", `An organization can have ${LIMITS.projects} projects. Delete one first.`);
  }
  const scope = { organizationId: organization.organizationId, projectId: newId("prj") };
  await db.batch([
    insertProject(db, scope, { name: input.name, retentionDays: input.retention_days }),
    auditEntry(db, scope, actor, { action: "project.created", target: { id: scope.projectId, name: input.name } }),
  ]);
  if (input.retention_days) await watchRetention(env, scope);
  return getProject(env, scope);
}

export async function updateProject(
  env: Env,
  scope: Scope,
  actor: Actor,
  changes: Partial<NewProject>,
): Promise<Project> {
  const db = database(env);
  const project = { ...(await getProject(env, scope)), ...changes };
  await db.batch([
    setProjectSettings(db, scope, { name: project.name, retentionDays: project.retention_days }),
    auditEntry(db, scope, actor, { action: "project.updated", target: project, details: changes }),
  ]);
  if (project.retention_days) await watchRetention(env, scope);
  return project;
}

/** The janitor goes on looking until the project has no retention period. */
async function watchRetention(env: Env, scope: Scope): Promise<void> {
  await env.JANITOR.getByName(scope.organizationId).plan({ kind: "retention", scope }, 0);
}

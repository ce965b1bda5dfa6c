import type { Page, PageQuery } from "../../core/contracts/common.ts";
import type { Project } from "../../core/contracts/project.ts";
import { notFound } from "../../core/errors.ts";
import { database } from "../../platform/db/database.ts";
import { toPage } from "../../platform/db/paging.ts";
import type { Env } from "../../platform/env.ts";
import type { OrganizationScope, Scope } from "../../platform/scope.ts";
import { findProject, listProjects, type ProjectRow } from "./queries.ts";

export async function getProject(env: Env, scope: Scope): Promise<Project> {
  const row = await findProject(database(env), scope);
  if (!row) throw notFound("project");
  return present(row);
}

export async function pageOfProjects(env: Env, scope: OrganizationScope, query: PageQuery): Promise<Page<Project>> {
  return toPage(await listProjects(database(env), scope, query), query, present);
}

function present(row: ProjectRow): Project {
  const { id, name } = row;
  return {
    id,
    organization_id: row.organizationId,
    name,
    retention_days: row.retentionDays,
    created_at: row.createdAt,
  };
}

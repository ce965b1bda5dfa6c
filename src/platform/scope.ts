import type { Role } from "../core/contracts/common.ts";

export interface OrganizationScope {
  organizationId: string;
}

/** The tenant that a query is limited to. Every query of a project's data takes one. */
export interface Scope extends OrganizationScope {
  projectId: string;
}

/** Who is acting, for role checks and the audit log. */
export interface Actor {
  type: "user" | "api_key" | "operator" | "trigger" | "schedule";
  id: string;
  name: string;
  role: Role;
}

/** Everything that a project keeps in R2 is under one prefix, so that deleting it misses nothing. */
export function projectPrefix(scope: Scope): string {
  return `projects/${scope.projectId}/`;
}

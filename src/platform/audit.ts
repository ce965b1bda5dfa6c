import type { JsonObject } from "../core/json.ts";
import type { Database, Statement } from "./db/database.ts";
import { auditEntries } from "./db/schema/audit.ts";
import { newId } from "./ids.ts";
import type { Actor, OrganizationScope, Scope } from "./scope.ts";

export interface AuditEvent {
  /** `thing.verb`, in the past tense: `connector.updated`. */
  action: string;
  target: { id: string; name?: string };
  /** Names of secrets may go here; values never. */
  details?: JsonObject;
}

/** Goes into the same batch as the change, so that neither is written without the other. */
export function auditEntry(db: Database, scope: Scope | OrganizationScope, actor: Actor, event: AuditEvent): Statement {
  return db.insert(auditEntries).values({
    id: newId("aud"),
    organizationId: scope.organizationId,
    projectId: "projectId" in scope ? scope.projectId : null,
    actorType: actor.type,
    actorId: actor.id,
    actorName: actor.name,
    action: event.action,
    targetId: event.target.id,
    targetName: event.target.name,
    details: event.details ?? {},
    createdAt: new Date().toISOString(),
  });
}

import type { TraceSettings } from "../../core/contracts/trace.ts";
import { messageOf } from "../../core/errors.ts";
import { compilePattern } from "../../core/search/regex.ts";
import { refusalAt } from "../../core/validation/error-place.ts";
import { auditEntry } from "../../platform/audit.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { catalogOf } from "./storage/catalog-object.ts";

export function getSettings(env: Env, scope: Scope): Promise<TraceSettings> {
  return catalogOf(env, scope).settings();
}

export async function saveSettings(env: Env, scope: Scope, actor: Actor, settings: TraceSettings): Promise<void> {
  for (const [index, source] of settings.masked_patterns.entries()) {
    try {
      compilePattern(source);
    } catch (error) {
      throw refusalAt(`masked_patterns[${index}]`, "invalid_pattern", messageOf(error));
    }
  }
  const db = database(env);
  const event = { action: "trace_settings.updated", target: { id: scope.projectId } };
  await db.batch([auditEntry(db, scope, actor, { ...event, details: { retention_days: settings.retention_days } })]);
  await catalogOf(env, scope).saveSettings(settings);
}

import type { Obstacle } from "../../../core/contracts/automation.ts";
import type { Failure } from "../../../core/contracts/common.ts";
import { AppError } from "../../../core/errors.ts";
import { database } from "../../../platform/db/database.ts";
import type { Env } from "../../../platform/env.ts";
import { outboxEntry, wakeOutbox } from "../../../platform/outbox/index.ts";
import type { Scope } from "../../../platform/scope.ts";

/** Why a run was refused, without the path of a request that nobody sent. A fault of ours is thrown on. */
export function reasonOf(error: unknown): Failure {
  if (!(error instanceof AppError) || error.kind === "unavailable") throw error;
  return { code: error.code, message: error.details.issues?.[0]?.message ?? error.message };
}

/** Sends `run.not_started`, unless the try before met the same obstacle: a schedule may try every minute. */
export async function reportObstacle(
  env: Env,
  scope: Scope,
  obstacle: Obstacle,
  before: Failure | null | undefined,
): Promise<void> {
  if (before?.code === obstacle.reason.code) return;
  const db = database(env);
  const event = { id: `${obstacle.id}:${obstacle.at}`, type: "run.not_started", data: { obstacle } } as const;
  await db.batch([outboxEntry(db, scope, event)]);
  await wakeOutbox(env, scope);
}

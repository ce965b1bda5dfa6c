import type { Obstacle } from "../../../core/contracts/automation.ts";
import { database } from "../../../platform/db/database.ts";
import type { Env } from "../../../platform/env.ts";
import type { Scope } from "../../../platform/scope.ts";
import { findBuiltIn } from "../../evaluators/index.ts";
import { brokenSuites } from "../../usage/index.ts";
import { scheduleRows, triggerRows } from "../queries.ts";

/** Suites that lack something now, and the schedules and triggers whose last try was refused, for whatever reason. */
export async function listObstacles(env: Env, scope: Scope): Promise<Obstacle[]> {
  const db = database(env);
  const [suites, schedules, triggers] = await Promise.all([
    brokenSuites(env, scope, (name) => findBuiltIn(name) !== undefined),
    scheduleRows.all(db, scope),
    triggerRows.all(db, scope),
  ]);
  return [
    ...suites.map((suite) => ({ ...suite, at: null })),
    ...schedules.flatMap(({ id, name, enabled, lastTurn }) =>
      enabled && lastTurn?.outcome === "failed" && lastTurn.reason
        ? { kind: "schedule", id, name, at: lastTurn.at, reason: lastTurn.reason }
        : [],
    ),
    ...triggers.flatMap(({ id, name, enabled, lastFailure }) =>
      enabled && lastFailure ? { kind: "trigger", id, name, ...lastFailure } : [],
    ),
  ];
}

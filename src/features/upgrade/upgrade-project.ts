import { AppError } from "../../core/errors.ts";
import { database, type Statement } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Authorize } from "../../platform/http/endpoint.ts";
import type { Scope } from "../../platform/scope.ts";
import { protectSavedConnector, protectStoredConnector, sealVariables } from "../connectors/index.ts";
import { janitorOf } from "../deletion/index.ts";
import { protectSavedJudge, protectStoredJudge } from "../judges/index.ts";
import { withSealedVariables } from "../suites/index.ts";
import {
  type PendingUpgrade,
  pendingDelete,
  scheduleVariablesUpdate,
  selectPending,
  selectSchedulesOf,
  selectSuiteDefinition,
  suiteDefinitionUpdate,
} from "./queries.ts";

const MAX_REMEMBERED = 10_000;

const upgraded = new Set<string>();

/** Version 0.1.0 kept some credentials in clear. They become secrets before any request can read the project. */
export function upgradingProjects(authorize: Authorize): Authorize {
  return async (env, ...request) => {
    const grant = await authorize(env, ...request);
    if (grant.scope && "projectId" in grant.scope) await upgradeProject(env, grant.scope);
    return grant;
  };
}

/** Each record is one batch, so a request that is cut off leaves the rest to the next. */
async function upgradeProject(env: Env, scope: Scope): Promise<void> {
  if (upgraded.has(scope.projectId)) return;
  const db = database(env);
  for (const record of await selectPending(db, scope)) {
    await db.batch([pendingDelete(db, scope, record), ...(await writesFor(env, scope, record).catch(noneIfDeleted))]);
  }
  if (upgraded.size >= MAX_REMEMBERED) upgraded.clear();
  upgraded.add(scope.projectId);
}

async function writesFor(env: Env, scope: Scope, { kind, id }: PendingUpgrade): Promise<Statement[]> {
  if (kind === "connector") return protectSavedConnector(env, scope, id);
  if (kind === "judge") return protectSavedJudge(env, scope, id);
  if (kind === "suite") return protectSuite(env, scope, id);
  await janitorOf(env, scope).plan({ kind: "upgrade", scope }, 0);
  return [];
}

async function protectSuite(env: Env, scope: Scope, id: string): Promise<Statement[]> {
  const db = database(env);
  const suite = await selectSuiteDefinition(db, scope, id);
  if (!suite) return [];
  const connector =
    typeof suite.connector === "object" && (await protectStoredConnector(env, scope, id, suite.connector));
  const judge = typeof suite.judge === "object" && (await protectStoredJudge(env, scope, id, suite.judge));
  const definition = {
    ...(await withSealedVariables(env, scope, suite, suite)),
    ...(connector && { connector: connector.kept }),
    ...(judge && { judge: judge.kept }),
  };
  const writes = [connector, judge].flatMap((part) => (part ? part.writes : []));
  for (const schedule of await selectSchedulesOf(db, scope, id)) {
    const setting = { connector: suite.connector, stored: schedule.variables };
    const variables = await sealVariables(env, scope, schedule.variables, setting);
    writes.push(scheduleVariablesUpdate(db, scope, schedule.id, variables));
  }
  return [suiteDefinitionUpdate(db, scope, id, definition), ...writes];
}

function noneIfDeleted(error: unknown): Statement[] {
  if (error instanceof AppError && error.kind === "not_found") return [];
  throw error;
}

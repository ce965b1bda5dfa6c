import type { Page } from "../../core/contracts/common.ts";
import type { Run } from "../../core/contracts/run.ts";
import { isActive } from "../../core/contracts/run-status.ts";
import { AppError, invalid } from "../../core/errors.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import type { Plan } from "./plan.ts";
import { pageRuns, type RunSearch } from "./queries.ts";
import { ofLivingRun, reachRun, runObject } from "./reach-run.ts";

/** Of the active runs on a page, so many show their progress; the others show their last change of status. */
const LIVE_IN_A_LIST = 20;

export async function getRun(env: Env, scope: Scope, id: string, waitMs = 0): Promise<Run> {
  return ofLivingRun((await reachRun(env, scope, id)).view(waitMs));
}

/** For what outlives a run, such as a baseline. */
export async function runIfKept(env: Env, scope: Scope, id: string | null | undefined): Promise<Run | null> {
  try {
    return id ? await getRun(env, scope, id) : null;
  } catch (error) {
    if (error instanceof AppError && error.kind === "not_found") return null;
    throw error;
  }
}

export async function runPlan(env: Env, scope: Scope, id: string): Promise<Plan> {
  return ofLivingRun((await reachRun(env, scope, id)).plan());
}

export async function listRuns(env: Env, scope: Scope, query: RunSearch): Promise<Page<Run>> {
  const page = await pageRuns(database(env), scope, query);
  const live = page.items.filter((run) => isActive(run.status)).slice(0, LIVE_IN_A_LIST);
  const current = async (run: Run): Promise<Run> => (await runObject(env, scope, run.id).view()) ?? run;
  return { ...page, items: await Promise.all(page.items.map((run) => (live.includes(run) ? current(run) : run))) };
}

export async function followRun(env: Env, scope: Scope, id: string, request: Request): Promise<Response> {
  const run = await reachRun(env, scope, id);
  if (request.headers.get("upgrade")?.toLowerCase() !== "websocket") {
    throw invalid("websocket_required", "Connect with a WebSocket, or read the run with wait_ms instead.");
  }
  return run.fetch(request);
}

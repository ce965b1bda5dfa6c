import type { RescoreForecast, RescoreRequest, Run } from "../../core/contracts/run.ts";
import { isActive } from "../../core/contracts/run-status.ts";
import type { SuiteDefinition } from "../../core/contracts/suite.ts";
import { conflict, invalid, notFound } from "../../core/errors.ts";
import { assertScorable, forecastScoring } from "../../core/scoring/index.ts";
import { counted } from "../../core/text.ts";
import type { Env } from "../../platform/env.ts";
import { newId } from "../../platform/ids.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { baselineToJudgeBy, findBaseline } from "../baselines/index.ts";
import { requireRole } from "../identity/index.ts";
import { getSuite, suiteToRun } from "../suites/index.ts";
import { pendingBaseline, withPendingBaseline } from "./approval/approve-run.ts";
import { withOwnSecrets } from "./own-secrets.ts";
import { frozenBaseline, type Plan } from "./plan.ts";
import { freezeScoring } from "./prepare-run.ts";
import { ofLivingRun, reachRun } from "./reach-run.ts";
import { createRun, newPlan } from "./start-run.ts";

interface Original {
  plan: Plan;
  /** Extra attempts included. */
  rows: number;
}

/** A new run made of another's cases and answers. The first stays as it is, and the endpoint is not called. */
export async function rescoreRun(
  env: Env,
  scope: Scope,
  actor: Actor,
  id: string,
  request: RescoreRequest,
): Promise<Run> {
  if (request.approve) requireRole(actor, "admin", "Approving a run");
  if (request.approve && request.baseline) {
    throw invalid("conflicting_options", "A run that is approved is its own baseline. Leave out approve or baseline.");
  }
  const original = await openOriginal(env, scope, id);
  const { suite, warnings } = await suiteToRun(
    env,
    scope,
    actor,
    request.suite ?? original.plan.suite.id,
    request.save,
  );
  const runId = newId("run");
  const { connector: _connector, ...own } = suite;
  const run = await withOwnSecrets(env, scope, runId, own, async (kept) => {
    const { judge_calls: _calls, ...scoring } = await scoringFor(env, original, { ...suite, ...kept }, runId);
    const plan = newPlan(runId, actor, {
      ...original.plan,
      ...scoring,
      suite: { id: suite.id, name: suite.name },
      gate: suite.gate,
      baseline: frozenBaseline(await baselineToJudgeBy(env, scope, suite.id, request.baseline)),
      experiment: undefined,
      source: { type: "run", id, rows: original.rows },
      labels: { ...original.plan.labels, ...request.labels },
      warnings: [...warnings, ...scoring.warnings],
      idempotencyKey: null,
    });
    return request.approve ? createApproved(env, actor, plan) : createRun(env, plan);
  });
  if (!run) throw notFound("project");
  return run;
}

export async function forecastRescoring(
  env: Env,
  scope: Scope,
  id: string,
  request: RescoreRequest,
): Promise<RescoreForecast> {
  const original = await openOriginal(env, scope, id);
  if (request.baseline) await findBaseline(env, scope, request.baseline);
  const given = request.suite ?? original.plan.suite.id;
  const suite = typeof given === "string" ? await getSuite(env, scope, given) : given;
  const { judge_calls, warnings } = await scoringFor(env, original, suite, null);
  const calls =
    judge_calls > 0 ? `no call to the endpoint, and at most ${counted(judge_calls, "call")} to the judge` : "no calls";
  const summary = `Scoring ${counted(original.rows, "stored answer")} anew makes ${calls}. Reviews stay where the evaluator is unchanged.`;
  return { answers: original.rows, judge_calls, summary, warnings };
}

async function openOriginal(env: Env, scope: Scope, id: string): Promise<Original> {
  const run = await reachRun(env, scope, id);
  if (isActive((await ofLivingRun(run.view())).status)) {
    throw conflict("run_active", "This run is still going. Wait for it, or cancel it, before scoring it anew.");
  }
  const rows = await ofLivingRun(run.rowCount());
  if (rows === 0) throw conflict("nothing_to_rescore", "This run stopped before its first case. Resume it first.");
  return { plan: await ofLivingRun(run.plan()), rows };
}

async function scoringFor(
  env: Env,
  { plan, rows }: Original,
  suite: SuiteDefinition,
  runId: string | null,
): Promise<Pick<Plan, "judge" | "evaluators" | "checks" | "total" | "warnings"> & { judge_calls: number }> {
  const { scope, dataset, repeats, connector } = plan;
  const { judge, evaluators, checks, warnings } = await freezeScoring(env, scope, suite, dataset, rows, runId);
  const total = Math.min(plan.total, rows);
  const planned = {
    dataset,
    named: checks,
    selected: total / repeats,
    repeats,
    response: connector.definition.response,
  };
  assertScorable(evaluators, planned);
  const forecast = forecastScoring(evaluators, planned);
  const judge_calls = Math.ceil((forecast.judge_calls * rows) / total);
  return { judge, evaluators, checks, total, warnings: [...warnings, ...forecast.warnings], judge_calls };
}

/** It is judged against itself: against the baseline that it replaces, it could only say that the scoring changed. */
async function createApproved(env: Env, actor: Actor, plan: Plan): Promise<Run | undefined> {
  const replaced = await baselineToJudgeBy(env, plan.scope, plan.suite.id);
  const pending = pendingBaseline(plan, actor, replaced?.extra_attempts ?? true);
  let run: Run | undefined;
  await withPendingBaseline(env, actor, plan, pending, async () => {
    run = await createRun(env, { ...plan, baseline: frozenBaseline(pending) });
  });
  return run;
}

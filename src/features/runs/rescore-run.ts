import { isActive, type RescoreRequest, type Run } from "../../core/contracts/run.ts";
import { conflict, notFound } from "../../core/errors.ts";
import { forecastScoring } from "../../core/scoring/index.ts";
import type { Env } from "../../platform/env.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { freezeBaseline } from "./conclusion/index.ts";
import { freezeScoring } from "./prepare-run.ts";
import { ofLivingRun, reachRun } from "./reach-run.ts";
import { createRun } from "./start-run.ts";
import { getSuite } from "./suites/read-suites.ts";

/** A new run made of another's cases and answers. The first stays as it is, and the endpoint is not called. */
export async function rescoreRun(
  env: Env,
  scope: Scope,
  actor: Actor,
  id: string,
  request: RescoreRequest,
): Promise<Run> {
  const original = await reachRun(env, scope, id);
  if (isActive((await ofLivingRun(original.view())).status)) {
    throw conflict("run_active", "This run is still going. Wait for it, or cancel it, before scoring it anew.");
  }
  const plan = await ofLivingRun(original.plan());
  const rows = await ofLivingRun(original.rowCount());
  if (rows === 0) throw conflict("nothing_to_rescore", "This run stopped before its first case. Resume it first.");

  const suite = await getSuite(env, scope, request.suite ?? plan.suite.id);
  const { dataset, repeats, connector } = plan;
  const { judge, evaluators, warnings } = await freezeScoring(env, scope, suite, dataset, rows, "run");
  const total = Math.min(plan.total, rows);
  const forecast = forecastScoring(evaluators, {
    dataset,
    selected: total / repeats,
    repeats,
    response: connector.definition.response,
  });
  const run = await createRun(env, actor, {
    ...plan,
    suite: { id: suite.id, name: suite.name },
    judge,
    evaluators,
    gate: suite.gate,
    baseline: await freezeBaseline(env, scope, suite.id, request.baseline),
    source: { type: "run", id, rows },
    total,
    labels: { ...plan.labels, ...request.labels },
    warnings: [...warnings, ...forecast.warnings],
    idempotencyKey: null,
  });
  if (!run) throw notFound("project");
  return run;
}

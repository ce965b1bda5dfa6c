import type { ExperimentRef, ExperimentRequest } from "../../core/contracts/experiment.ts";
import type { RunForecast, RunRequest } from "../../core/contracts/run.ts";
import type { SuiteDefinition, Variant } from "../../core/contracts/suite.ts";
import { AppError, invalid } from "../../core/errors.ts";
import { auditEntry } from "../../platform/audit.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import { newId } from "../../platform/ids.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { freezeDataset } from "../datasets/index.ts";
import { requireRole } from "../identity/index.ts";
import { forecastRun, startRuns } from "../runs/index.ts";
import { getSuite, suiteToRun, variantHolder, withSealedVariables } from "../suites/index.ts";
import { insertExperiment } from "./queries.ts";

/** All of its runs start together, and share the suite's concurrency, so that every variant meets the same conditions. */
export async function startExperiment(
  env: Env,
  scope: Scope,
  actor: Actor,
  request: ExperimentRequest,
): Promise<ExperimentRef> {
  if (request.variants?.some(({ connector }) => typeof connector === "object"))
    requireRole(actor, "admin", "Defining a variant's connector");
  const { suite, warnings } = await suiteToRun(env, scope, actor, request.suite, request.save);
  const given = { ...suite, variants: variantsOf(suite, request) };
  const { variants } = await withSealedVariables(env, scope, given, suite);
  const { version } = await freezeDataset(env, scope, suite.dataset);
  const concurrency = Math.max(1, Math.floor(suite.concurrency / variants.length));
  const shared = { ...suite, dataset: { ...suite.dataset, version }, concurrency };
  const id = newId("exp");
  const runIds = variants.map(() => newId("run"));
  const about: ExperimentRef = {
    id,
    suite: { id: suite.id, name: suite.name },
    variants: variants.map(({ name }, index) => ({ name, run_id: runIds[index] as string })),
    started_by: actor.name,
    created_at: new Date().toISOString(),
  };
  const orders = variants.map((variant, index) => ({
    id: runIds[index] as string,
    ...asRun(shared, request, variant),
    connectorHolder: variant.connector ? variantHolder(suite.id, variant.name) : undefined,
    warnings,
    experiment: { id, variant: variant.name, runIds, ownConnector: variant.connector !== undefined },
    explain: (error: unknown) => ofVariant(variant, error),
  }));
  await startRuns(env, scope, actor, orders);
  const db = database(env);
  await db.batch([
    insertExperiment(db, scope, about),
    auditEntry(db, scope, actor, { action: "experiment.started", target: { id, name: suite.name } }),
  ]);
  return about;
}

/** Stores nothing and calls nobody. */
export async function forecastExperiment(env: Env, scope: Scope, request: ExperimentRequest): Promise<RunForecast> {
  const suite = typeof request.suite === "string" ? await getSuite(env, scope, request.suite) : request.suite;
  const forecasts: RunForecast[] = [];
  for (const variant of variantsOf(suite, request)) {
    const run = asRun(suite, request, variant);
    forecasts.push(
      await forecastRun(env, scope, { ...run.request, suite: run.suite }).catch((error) =>
        Promise.reject(ofVariant(variant, error)),
      ),
    );
  }
  const sum = (figure: "results" | "endpoint_calls" | "judge_calls" | "extra_attempts"): number =>
    forecasts.reduce((total, forecast) => total + forecast[figure], 0);
  return {
    ...(forecasts[0] as RunForecast),
    ...{
      results: sum("results"),
      endpoint_calls: sum("endpoint_calls"),
      judge_calls: sum("judge_calls"),
      extra_attempts: sum("extra_attempts"),
    },
    warnings: [...new Set(forecasts.flatMap(({ warnings }) => warnings))],
  };
}

function variantsOf(suite: SuiteDefinition, request: ExperimentRequest): Variant[] {
  const variants = request.variants ?? suite.variants;
  if (variants) return variants;
  throw invalid(
    "no_variants",
    `The suite "${suite.name}" has no variants. List at least two, such as variants: [{ name: small, variables: { model: small } }, …].`,
  );
}

function asRun<Suite extends SuiteDefinition>(
  suite: Suite,
  { suite: _suite, variants: _variants, ...request }: ExperimentRequest,
  { name, variables, connector }: Variant,
): { suite: Suite; request: Omit<RunRequest, "suite"> } {
  return {
    suite: { ...suite, connector: connector ?? suite.connector },
    request: {
      ...request,
      variables: { ...request.variables, ...variables },
      labels: { ...request.labels, variant: name },
    },
  };
}

function ofVariant({ name }: Variant, error: unknown): unknown {
  return error instanceof AppError
    ? new AppError(error.kind, error.code, `Variant "${name}": ${error.message}`)
    : error;
}

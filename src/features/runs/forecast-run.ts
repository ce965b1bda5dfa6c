import type { RunForecast, RunRequest } from "../../core/contracts/run.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { freezeBaseline } from "./conclusion/index.ts";
import { prepareRun } from "./prepare-run.ts";
import { getSuite } from "./suites/read-suites.ts";

/** Stores nothing and calls nobody. */
export async function forecastRun(env: Env, scope: Scope, { suite, ...request }: RunRequest): Promise<RunForecast> {
  const owned = typeof suite === "string" ? await getSuite(env, scope, suite) : { ...suite, id: "unsaved" };
  await freezeBaseline(env, scope, owned.id, request.baseline);
  return (await prepareRun(env, scope, owned, request, "forecast")).forecast;
}

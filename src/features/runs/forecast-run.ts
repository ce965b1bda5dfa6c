import type { RunForecast, RunRequest } from "../../core/contracts/run.ts";
import { AppError } from "../../core/errors.ts";
import { runScoringOf } from "../../core/verdict/checks/run-scoring.ts";
import { scoringChanges } from "../../core/verdict/comparison/scoring-changes.ts";
import { someNames } from "../../core/verdict/wording.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { baselineToJudgeBy } from "../baselines/index.ts";
import { getSuite } from "../suites/index.ts";
import { allowsExtraAttempts } from "./plan.ts";
import { prepareRun } from "./prepare-run.ts";

/** Stores nothing and calls nobody. */
export async function forecastRun(
  env: Env,
  scope: Scope,
  { suite: given, ...request }: RunRequest,
): Promise<RunForecast> {
  const saved = await getSuite(env, scope, typeof given === "string" ? given : given.name).catch((error: unknown) => {
    if (typeof given === "string" || !(error instanceof AppError)) throw error;
    return { ...given, id: "" };
  });
  const suite = typeof given === "string" ? saved : given;
  const baseline = await baselineToJudgeBy(env, scope, saved.id, request.baseline);
  const { parts, forecast } = await prepareRun(env, scope, suite, request, null);
  if (!baseline) return { ...forecast, extra_attempts: 0 };

  const changes = scoringChanges(baseline.scoring, await runScoringOf(parts));
  if (changes.length > 0) {
    forecast.warnings.push(
      `The baseline was scored differently (${someNames(changes)}), so this run can fail but cannot pass. Score the baseline anew first.`,
    );
  }
  const asks = baseline.extra_attempts && allowsExtraAttempts({ ...parts, gate: suite.gate });
  const usual = (baseline.cases?.usual_extra_attempts ?? 0) * Math.min(1, forecast.cases / (baseline.case_count || 1));
  return { ...forecast, extra_attempts: asks ? Math.ceil(usual) : 0 };
}

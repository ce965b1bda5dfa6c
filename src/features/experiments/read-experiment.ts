import type { Experiment, VariantResult } from "../../core/contracts/experiment.ts";
import type { RunStatus } from "../../core/contracts/run.ts";
import { isActive } from "../../core/contracts/run-status.ts";
import { poorCoverage } from "../../core/verdict/rule/findings.ts";
import { someNames } from "../../core/verdict/wording.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { runPlan } from "../runs/index.ts";
import { measureVariants } from "./measure-variants.ts";
import type { OpenExperiment } from "./open-experiment.ts";

export async function readExperiment(env: Env, scope: Scope, opened: OpenExperiment): Promise<Experiment> {
  const { ref, variants } = opened;
  // A run that has its verdict is open only for an approval, which changes none of its figures.
  const open = variants.filter(({ run }) => !run.verdict).map(({ run }) => run.status);
  const status: RunStatus = open.some(isActive) ? "running" : (open[0] ?? "completed");
  const measured = status === "completed" ? await measureVariants(env, scope, opened) : null;
  const results = variants.map(({ name, run: { id, number, status, counts, figures } }, index): VariantResult => {
    const [pass_rate = null, latency_p50_ms = null, cost_usd = null] = [
      figures?.pass_rate,
      figures?.latency_ms?.p50.value,
      figures?.cost_usd,
    ] as const;
    return {
      name,
      run_id: id,
      number,
      status,
      counts,
      pass_rate,
      latency_p50_ms,
      cost_usd,
      beaten_by: measured?.beatenBy[index] ?? [],
    };
  });
  const obstacle = await whyNoResult(env, scope, opened, status);
  const best = obstacle ? [] : results.filter(({ beaten_by }) => beaten_by.length === 0).map(({ name }) => name);
  const deleted = ref.variants
    .filter(({ name }) => !results.some((result) => result.name === name))
    .map(({ name }) => name);
  const warnings = [...new Set(variants.flatMap(({ run }) => run.warnings))];
  if (deleted.length > 0) warnings.push(`The run of ${someNames(deleted)} has been deleted, and is left out.`);
  const summary = obstacle ?? resultWords(best, opened);
  return {
    ...ref,
    status,
    variants: results,
    best,
    summary,
    pairs: measured?.pairs ?? [],
    disagreements: measured?.disagreeing.length ?? 0,
    warnings,
  };
}

/** A variant that is judged on only the cases that it answered could win by failing to answer. */
async function whyNoResult(
  env: Env,
  scope: Scope,
  { variants }: OpenExperiment,
  status: RunStatus,
): Promise<string | null> {
  const [first] = variants;
  if (!first) return "All of its runs have been deleted.";
  if (status === "running") return "The variants are still running.";
  const stopped = variants.find(({ run }) => !run.verdict);
  if (stopped)
    return `The run of ${stopped.name} is ${stopped.run.status}. ${stopped.run.pause_reason?.message ?? "Resume it for a result."}`;
  const { gate, evaluators } = await runPlan(env, scope, first.run.id);
  for (const { name, run } of variants) {
    const [finding] = run.figures ? poorCoverage({ gate, figures: run.figures }) : [];
    if (finding && (finding.code !== "nothing_scored" || evaluators.length > 0))
      return `There is no result yet. For ${name}: ${finding.reason}`;
  }
  return null;
}

function resultWords(best: string[], { variants }: OpenExperiment): string {
  if (variants.every(({ run }) => !run.figures?.pass_rate))
    return "Nothing was scored, so no variant is ruled out. Compare two of them pairwise.";
  if (best.length === 0) return "Each variant is clearly beaten by another, on different evaluators.";
  if (best.length === 1) return `${best[0]} is best: every other variant is clearly beaten.`;
  const which =
    best.length === variants.length
      ? "No variant is clearly better than another"
      : `No variant clearly beats ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(best)}`;
  return `${which}, so choose by cost and latency, or run more cases.`;
}

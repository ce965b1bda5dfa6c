import type { VariantPair } from "../../core/contracts/experiment.ts";
import { isDisagreement, scoresOf } from "../../core/experiments/variant-table.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { runOutcomePage, runPlan } from "../runs/index.ts";
import type { OpenExperiment } from "./open-experiment.ts";

export interface Measured {
  pairs: VariantPair[];
  beatenBy: string[][];
  caseIds: string[];
  disagreeing: string[];
}

/** Only the latest is kept, which bounds the memory and is what the page's next request asks for. */
let latest: { key: string; measured: Measured } | undefined;

/** Reads the runs side by side, a page at a time. */
export async function measureVariants(env: Env, scope: Scope, { ref, variants }: OpenExperiment): Promise<Measured> {
  const key = JSON.stringify([ref.id, variants.map(({ run }) => [run.id, run.revision, run.progress.done])]);
  if (latest?.key === key) return latest.measured;
  const [first] = variants;
  if (!first) return { pairs: [], beatenBy: [], caseIds: [], disagreeing: [] };
  // The distributions take a while to load, which a Worker's start need not wait for.
  const { Ranking } = await import("../../core/experiments/ranking.ts");
  const { evaluators, repeats } = await runPlan(env, scope, first.run.id);
  const ranking = new Ranking(
    variants.map(({ name }) => name),
    evaluators,
    repeats,
  );
  const [caseIds, disagreeing]: [string[], string[]] = [[], []];
  for (let from: number | null = 0; from !== null; ) {
    const position: number = from;
    const pages = await Promise.all(variants.map(({ run }) => runOutcomePage(env, scope, run, position)));
    const scores = pages.map(({ outcomes }) =>
      scoresOf(
        outcomes,
        evaluators.map(({ id }) => id),
      ),
    );
    ranking.add(scores);
    const longest = pages.reduce((one, other) => (other.outcomes.length > one.outcomes.length ? other : one));
    for (const [place, { case_id }] of longest.outcomes.entries()) {
      caseIds.push(case_id);
      if (isDisagreement(scores.map(({ statuses }) => statuses[place]))) disagreeing.push(case_id);
    }
    from = longest.next;
  }
  latest = { key, measured: { ...ranking.finish(), caseIds, disagreeing } };
  return latest.measured;
}

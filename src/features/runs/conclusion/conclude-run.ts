import type { FrozenEvaluator } from "../../../core/contracts/evaluator.ts";
import type { CaseOutcome, FrozenBaseline, Gate } from "../../../core/contracts/verdict.ts";
import { loadCaseTable } from "../../../core/verdict/case-table.ts";
import type { Conclusion, LoadedBaseline } from "../../../core/verdict/conclude.ts";
import { database } from "../../../platform/db/database.ts";
import type { Env } from "../../../platform/env.ts";
import type { Scope } from "../../../platform/scope.ts";
import { advanceBaseline } from "./advance-baseline.ts";
import { openCases } from "./baseline-cases.ts";
import { IN_FORCE, selectBaselines } from "./queries.ts";

export interface FinishedRun {
  runId: string;
  evaluators: FrozenEvaluator[];
  judge: { fingerprint: string } | null;
  gate: Gate;
  extraAttemptsAllowed: boolean;
  baseline: FrozenBaseline | null;
  /** False where the run cannot be reopened, as after a review. */
  mayAsk: boolean;
  /** Scoring anew calls the endpoint only for an approval, never to confirm a case. */
  isRescored: boolean;
  /** Called more than once, and read across awaits. */
  outcomes: () => Iterable<CaseOutcome>;
}

/** Gives the run's verdict, or the attempts to make first. A baseline made from the run follows its results. */
export async function concludeRun(env: Env, scope: Scope, run: FinishedRun): Promise<Conclusion> {
  for (const own of await selectBaselines(database(env), scope, { runId: run.runId, statuses: IN_FORCE })) {
    const ask = await advanceBaseline(env, scope, own, run.outcomes, run.mayAsk);
    if (ask && run.mayAsk) return { ask };
  }
  // The distributions take a while to load, which a Worker's start need not wait for.
  const { conclude } = await import("../../../core/verdict/conclude.ts");
  return conclude({
    ...run,
    mayAsk: run.mayAsk && !run.isRescored,
    judge: run.judge?.fingerprint ?? null,
    baseline: run.baseline && { ...run.baseline, loaded: await loadBaseline(env, scope, run.baseline.id) },
    outcomes: run.outcomes(),
  });
}

async function loadBaseline(env: Env, scope: Scope, id: string): Promise<LoadedBaseline | null> {
  const [header] = await selectBaselines(database(env), scope, { id });
  const records = header && (await openCases(env, scope, id));
  return records ? { header, cases: await loadCaseTable(records, header.scoring) } : null;
}

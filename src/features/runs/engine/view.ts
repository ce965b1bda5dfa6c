import type { FrozenEvaluator } from "../../../core/contracts/evaluator.ts";
import type { EvaluatorTally, Run } from "../../../core/contracts/run.ts";
import { shownVariables } from "../../../core/credentials/in-variables.ts";
import { allowsExtraAttempts, type Plan } from "../plan.ts";
import type { RunStore } from "../storage/run-store.ts";
import { finishedCount, type ScoreTally } from "../storage/tally.ts";

/** A run as the API gives it. */
export function viewOf({ plan, state, tally }: RunStore, remainingMs: number | null): Run {
  const { connector, dataset, judge, source, total } = plan;
  return {
    id: plan.id,
    number: state.number,
    status: state.status,
    pause_reason: state.pauseReason,
    suite: plan.suite,
    connector: { id: connector.id, name: connector.name, ...(connector.logged && { logged: true }) },
    ...(plan.relay && { relay: plan.relay }),
    dataset: { id: dataset.id, name: dataset.name, version: dataset.version },
    judge: judge && { provider: judge.provider, model: judge.model, fingerprint: judge.fingerprint },
    baseline_id: plan.baseline?.id ?? null,
    rescored_from: source.type === "run" ? source.id : null,
    experiment_id: plan.experiment?.id,
    selection: plan.selection,
    labels: plan.labels,
    variables: shownVariables(plan.variables),
    concurrency: plan.concurrency,
    repeats: plan.repeats,
    extra_attempts_allowed: allowsExtraAttempts(plan),
    counts: { total, ...tally.counts },
    errors: tally.errors,
    progress: {
      done: finishedCount(tally),
      total,
      extra_attempts: tally.extraAttempts,
      asking: state.asking,
      remaining_ms: remainingMs,
    },
    evaluators: plan.evaluators.map((evaluator, index) =>
      evaluatorView(evaluator, tally.evaluators[index] as ScoreTally),
    ),
    checks: plan.checks && checksView(plan, tally.checks),
    verdict: state.conclusion?.verdict ?? null,
    figures: state.conclusion?.figures ?? null,
    warnings: plan.warnings,
    revision: state.revision,
    started_by: plan.startedBy,
    created_at: plan.createdAt,
    finished_at: state.finishedAt,
    reviewed_at: state.reviewedAt,
  };
}

function checksView({ dataset, checks = [] }: Plan, tally: ScoreTally | undefined): Run["checks"] {
  const { scored = 0, passed = 0, errored = 0, skipped = 0, reviewed } = tally ?? {};
  const types = new Set([...(dataset.checks?.kinds ?? []), ...checks].flatMap(({ type }) => type ?? []));
  return types.size > 0 || tally ? { scored, passed, errored, skipped, reviewed, types: [...types] } : undefined;
}

function evaluatorView(evaluator: FrozenEvaluator, { sum, ...tally }: ScoreTally): EvaluatorTally {
  const { name, type, threshold, fingerprint } = evaluator;
  // Rounded, since a sum of fractions depends on the order in which results came in.
  const mean = tally.scored > 0 ? Math.round((sum / tally.scored) * 1e9) / 1e9 : null;
  return { ...tally, name, type, threshold, fingerprint, mean };
}

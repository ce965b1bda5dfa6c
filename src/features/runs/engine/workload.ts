import type { LaneLimits } from "../../../core/scheduler/lane.ts";
import type { Workload } from "../../../core/scheduler/state.ts";
import type { LaneName } from "../model/progress.ts";
import { type Plan, sourceLength } from "../plan.ts";

/** Scoring stored answers without a judge waits for nobody, so more would gain nothing. */
const LOCAL_SCORING_CONCURRENCY = 25;

/** Scoring goes first, so that under a tight quota results finish rather than pile up. */
export function workloadOf({ judge, connector, concurrency, source }: Plan): Workload {
  const lanes: Record<LaneName, LaneLimits> = {
    scoring: {
      party: "The judge",
      concurrency: judge?.concurrency ?? LOCAL_SCORING_CONCURRENCY,
      maxRetries: judge?.max_retries ?? 0,
      metered: judge !== null,
    },
    endpoint: { party: "The endpoint", concurrency, maxRetries: connector.definition.max_retries, metered: true },
  };
  return { lanes, chunks: sourceLength(source) };
}

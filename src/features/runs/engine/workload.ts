import type { LaneLimits } from "../../../core/scheduler/lane.ts";
import type { Workload } from "../../../core/scheduler/state.ts";
import { callsScorer } from "../../../core/scoring/index.ts";
import { requestSettingsOf } from "../../../core/scoring/scorer-settings.ts";
import type { LaneName } from "../model/progress.ts";
import { type Plan, sourceLength } from "../plan.ts";

/** Scoring stored answers without a judge waits for nobody, so more would gain nothing. */
const LOCAL_SCORING_CONCURRENCY = 25;

/** Scoring goes first, so that under a tight quota results finish rather than pile up. */
export function workloadOf({ judge, connector, concurrency, source, evaluators, checks = [] }: Plan): Workload {
  const scorers = [...evaluators, ...checks].filter(callsScorer).map(({ config }) => requestSettingsOf(config));
  const lanes: Partial<Record<LaneName, LaneLimits>> = {
    scoring: {
      party: "The judge",
      concurrency: judge?.concurrency ?? LOCAL_SCORING_CONCURRENCY,
      maxRetries: judge?.max_retries ?? 0,
      metered: judge !== null,
    },
    // They share a lane, so the most cautious sets its limits.
    ...(scorers.length > 0 && {
      scorer: {
        party: "The scorer",
        concurrency: Math.min(...scorers.map((each) => each.concurrency)),
        maxRetries: Math.min(...scorers.map((each) => each.max_retries)),
        metered: true,
      },
    }),
    endpoint: { party: "The endpoint", concurrency, maxRetries: connector.definition.max_retries, metered: true },
  };
  return { lanes, chunks: sourceLength(source) };
}

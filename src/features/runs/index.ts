export { currentBaseline } from "./approval/current-baseline.ts";
export { cancelRun, resumeRun, retryRun } from "./control-run.ts";
export { destroyRun, expiredRunIds } from "./destroy-run.ts";
export { CallerObject } from "./engine/caller/caller-object.ts";
export { type ChunkMessage, consumeChunks } from "./engine/consumer.ts";
export { outcomeOfJudgeFault } from "./engine/judge-outcome.ts";
export { LiveScheduler } from "./engine/live-scheduler.ts";
export { HEARTBEAT_MS } from "./engine/open-run.ts";
export { RunObject } from "./engine/run-object.ts";
export { forecastRun } from "./forecast-run.ts";
export { pairedTexts } from "./pairwise/paired-texts.ts";
export { startPairwiseRun } from "./pairwise/start-pairwise-run.ts";
export { isWhole, type Plan } from "./plan.ts";
export { selectReviewCounts } from "./queries.ts";
export { getRun, listRuns, runIfKept, runPlan } from "./read-runs.ts";
export {
  listBreakdowns,
  runAttempts,
  runOutcomePage,
  runOutcomePages,
  runOutcomesOf,
  runResults,
} from "./results/read-results.ts";
export { runsEndpoints } from "./routes.ts";
export { startRun, startRuns } from "./start-run.ts";

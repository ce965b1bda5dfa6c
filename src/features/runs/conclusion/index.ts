export { advanceBaseline } from "./advance-baseline.ts";
export { casesKey, countCases, packCases, unpackCases } from "./baseline-cases.ts";
export { baselineCases, baselineRunIds, destroyBaselines, findBaseline, freezeBaseline } from "./baselines.ts";
export { concludeRun } from "./conclude-run.ts";
export {
  deleteBaselines,
  insertBaseline,
  pageBaselines,
  retireBaselines,
  selectBaselines,
  selectReviewCounts,
} from "./queries.ts";

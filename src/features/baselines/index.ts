export { loadCases, storeCases } from "./baseline-cases.ts";
export {
  activateBaseline,
  IN_FORCE,
  insertBaseline,
  retireBaselines,
  selectBaselines,
  updateBaseline,
} from "./queries.ts";
export {
  activeBaseline,
  baselineCases,
  baselineRunIds,
  baselineToJudgeBy,
  destroyBaselines,
  findBaseline,
  sourceRunIds,
} from "./read-baselines.ts";
export { baselinesEndpoints } from "./routes.ts";
export { presentBaseline, type StoredBaseline } from "./stored-baseline.ts";

export { catalog } from "./catalog.ts";
export { type CheckedEvaluator, checkDefinition, fingerprintOf } from "./definition.ts";
export { criteriaToDraft, draftSteps } from "./draft-steps.ts";
export { extractFinalAnswer } from "./final-answer.ts";
export { forecastScoring } from "./forecast.ts";
export type { Interrupted } from "./judging/consult.ts";
export { sampleSubject } from "./sample.ts";
export {
  erroredScore,
  evaluatorsFor,
  fieldsOf,
  judgeKindOf,
  needsJudge,
  needsOf,
  resultStatus,
  scoreIfSkipped,
  scoreLocally,
  scoreWithJudge,
  usesPass2,
} from "./score.ts";
export type { Subject } from "./subject.ts";

export { catalog } from "./catalog.ts";
export { correctionSince, lenientFingerprintOf, SCORING_REVISION } from "./corrections.ts";
export { type CheckedEvaluator, checkDefinition, fingerprintOf } from "./definition.ts";
export { criteriaToDraft, draftSteps } from "./draft-steps.ts";
export { extractFinalAnswer } from "./final-answer.ts";
export { assertScorable, forecastScoring } from "./forecast.ts";
export type { Interrupted } from "./judging/consult.ts";
export { CASE_FIELDS, caseFieldsOf, whatIsJudged } from "./reads.ts";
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

export { catalog } from "./catalog.ts";
export { placeOf } from "./checks/check-tally.ts";
export { evaluatorsFor } from "./checks/list-checks.ts";
export { correctionSince, lenientFingerprintOf, SCORING_REVISION } from "./corrections.ts";
export { type CheckedEvaluator, checkDefinition, fingerprintOf } from "./definition.ts";
export { criteriaToDraft, draftSteps, withoutDrafting } from "./draft-steps.ts";
export { extractFinalAnswer } from "./final-answer.ts";
export { assertScorable, forecastScoring } from "./forecast.ts";
export type { Interrupted } from "./judging/consult.ts";
export { columnsOf } from "./placeholders.ts";
export { withPlainBraces } from "./plain-braces.ts";
export { CASE_FIELDS, caseFieldsOf, inputsOf, whatIsJudged } from "./reads.ts";
export { sampleSubject } from "./sample.ts";
export {
  callsScorer,
  erroredScore,
  fieldsOf,
  judgeKindOf,
  needsJudge,
  needsOf,
  resultStatus,
  type Scorer,
  scoreIfSkipped,
  scoreLocally,
  scoreTogether,
  scoreWithJudge,
  scoreWithScorer,
  usesPass2,
} from "./score.ts";
export type { Subject } from "./subject.ts";

import type { CaseRecord } from "../../contracts/baseline.ts";
import type { CaseOutcome, Scoring } from "../../contracts/verdict.ts";
import { type AttemptCounts, type CheckedRecord, countAttempt, recordOf } from "./case-record.ts";
import { isSameCase, isUnedited } from "./case-table.ts";
import { type History, wasScored } from "./history.ts";
import { withHistories } from "./inferred-histories.ts";

export interface RunEvaluator {
  id: string;
  name: string;
  fingerprint: string;
  threshold: number;
  gate: boolean;
  /** Whether another judge could score differently. */
  judged: boolean;
  /** Its fingerprint while our default threshold was lower. */
  lenientFingerprint?: string;
}

export interface RunScoring {
  evaluators: RunEvaluator[];
  /** The judge's fingerprint. */
  judge: string | null;
}

/** One of the candidate's evaluators, and how the base had it. */
export interface EvaluatorPair extends RunEvaluator {
  /** Its place among the base's evaluators; -1 if it is new. */
  base: number;
  unchanged: boolean;
  /** The base passed values that are now under the threshold. */
  wasLenient: boolean;
}

/** One unchanged evaluator on one case. `before` is empty if the base has nothing to say about it. */
export interface CheckPair {
  /** Its place among the candidate's evaluators; -1 for one of the case's own. */
  evaluator: number;
  /** The id of a check of the case's own. */
  own?: string;
  before: History;
  after: History;
}

export interface CasePair {
  base: CheckedRecord | null;
  candidate: CheckedRecord;
  /** The base has the case, and sent the same for it. */
  isSame: boolean;
  /** Something that is sent, or that an evaluator reads, differs. */
  isEdited: boolean;
  checks: CheckPair[];
}

export function pairEvaluators(base: Scoring, candidate: RunScoring): EvaluatorPair[] {
  return candidate.evaluators.map((evaluator) => {
    const index = base.evaluators.findIndex(({ id }) => id === evaluator.id);
    const sameJudge = !evaluator.judged || base.judge === candidate.judge;
    const { fingerprint, revision } = base.evaluators[index] ?? {};
    const wasLenient = fingerprint !== undefined && fingerprint === evaluator.lenientFingerprint && !revision;
    const unchanged = (fingerprint === evaluator.fingerprint || wasLenient) && sameJudge;
    return { ...evaluator, base: index, unchanged, wasLenient };
  });
}

/** Lines up a case's checks with those of its record in the base. */
export class CasePairer {
  readonly evaluators: EvaluatorPair[];
  readonly ids: string[];
  private readonly thresholds: (number | undefined)[];

  constructor(base: Scoring, candidate: RunScoring) {
    this.evaluators = pairEvaluators(base, candidate);
    this.ids = candidate.evaluators.map(({ id }) => id);
    this.thresholds = base.evaluators.map(({ id }) => candidate.evaluators.find((own) => own.id === id)?.threshold);
  }

  withHistories(record: CaseRecord): CheckedRecord {
    let checked = withHistories(record, this.thresholds);
    for (const { base, wasLenient, threshold } of this.evaluators) {
      if (!wasLenient || (checked.means?.[base] ?? checked.values[base] ?? 1) >= threshold) continue;
      checked = { ...checked, checks: checked.checks.with(base, checked.checks[base]?.replaceAll("p", "f") ?? "") };
    }
    return checked;
  }

  pair(record: CaseRecord | null, outcome: CaseOutcome, candidate = recordOf(outcome, this.ids)): CasePair {
    const base = record && this.withHistories(record);
    const isSame = base !== null && isSameCase(base, outcome);
    const unedited = base !== null && isUnedited(base, outcome);
    const pair: CasePair = { base, candidate, isSame, isEdited: base !== null && !isSame, checks: [] };
    for (const [evaluator, { base: index, unchanged }] of this.evaluators.entries()) {
      if (!unchanged) continue;
      const after = candidate.checks[evaluator] ?? "";
      const readsSame = unedited || (base?.reads?.[index] ?? "") === (candidate.reads?.[evaluator] ?? "");
      if (isSame && !readsSame) pair.isEdited = true;
      // Emptying the cell that an evaluator reads must not switch its check off unseen.
      const continues = isSame && (readsSame || (after.includes("s") && !wasScored(after)));
      pair.checks.push({ evaluator, before: continues ? (base?.checks[index] ?? "") : "", after });
    }
    for (const check of ownPairs(isSame ? base : null, candidate)) {
      if (isSame && (check.before === "" || check.after === "")) pair.isEdited = true;
      pair.checks.push(check);
    }
    return pair;
  }
}

/** One that was edited has another key, and so is a new check beside one that is gone. */
function ownPairs(base: CheckedRecord | null, { own }: CheckedRecord): CheckPair[] {
  return Object.entries({ ...base?.own, ...own }).map(([key, [id]]) => {
    return { evaluator: -1, own: id, before: base?.own?.[key]?.[1] ?? "", after: own?.[key]?.[1] ?? "" };
  });
}

/** The checks that were scored in the base and still apply. */
export function sharedChecks({ checks }: CasePair): CheckPair[] {
  return checks.filter(({ before, after }) => wasScored(before) && after !== "");
}

/** The case's own history on one side: an attempt passes if every check does. A skip is never a fix. */
export function caseHistory(checks: CheckPair[], side: "before" | "after"): History {
  let history = "";
  for (let attempt = 0; attempt < (checks[0]?.[side].length ?? 0); attempt += 1) {
    let worst = "p";
    for (const check of checks) {
      const letter = check[side][attempt];
      if (letter === "f" || letter === "s") worst = "f";
      else if (letter !== "p" && worst === "p") worst = "e";
    }
    history += worst;
  }
  return history;
}

export function countsOf(history: History, repeats: number): AttemptCounts {
  const counts = { passed: 0, failed: 0, errored: 0, extra_passed: 0, extra_failed: 0 };
  for (const [attempt, letter] of [...history].entries()) {
    countAttempt(counts, letter === "p" ? "passed" : letter === "f" ? "failed" : "errored", attempt >= repeats);
  }
  return counts;
}

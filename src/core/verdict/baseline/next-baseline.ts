import type { BaselineHeader, CaseRecord } from "../../contracts/baseline.ts";
import type { CaseOutcome, Scoring } from "../../contracts/verdict.ts";
import { counted } from "../../text.ts";
import { type CasePair, CasePairer, pairEvaluators, type RunScoring } from "../checks/case-pair.ts";
import { allHistories, type CheckedRecord, caseStatus, recordOf } from "../checks/case-record.ts";
import { CaseTable } from "../checks/case-table.ts";
import { attemptsWanted, type History, keepsErroring, standingOf, wasScored } from "../checks/history.ts";
import { CaseList } from "../rule/case-list.ts";
import { onCheck, someNames } from "../wording.ts";

export interface BaselineCases {
  header: BaselineHeader;
  cases: CaseTable;
}

export interface Change {
  scoring: RunScoring;
  runId: string;
  /**
   * `whole` replaces the previous baseline. `partial` changes only the cases given, in its columns. `rescored` is the
   * previous baseline's own run scored anew, so the cases that were accepted from other runs since then stay.
   */
  kind: "whole" | "partial" | "rescored";
  passesNeeded: number;
  /** Attempts that every case has. */
  sample: number;
  /** For a forecast: extra attempts are still to come. */
  willAsk?: boolean;
}

/** Makes a baseline's cases from a run's, a case at a time, and notes what that gives up. */
export class NextBaseline {
  readonly cases: CaseTable;
  private readonly previous: BaselineCases | null;
  private readonly change: Change;
  private readonly pairer: CasePairer;
  /** `null` unless the previous baseline's are kept. */
  private readonly columns: number[] | null;
  private readonly unwatched = new CaseList();
  private readonly failedSince = new CaseList();
  private readonly errored = new CaseList();
  private readonly unscored = new CaseList();

  constructor(previous: BaselineCases | null, change: Change) {
    this.previous = previous;
    this.change = change;
    this.pairer = new CasePairer(previous?.header.scoring ?? { evaluators: [], judge: null }, change.scoring);
    const kept = change.kind === "partial" ? previous : null;
    this.cases = kept?.cases ?? new CaseTable();
    this.columns = kept && columnsOf(kept.header.scoring, change.scoring);
  }

  add(outcome: CaseOutcome): void {
    const { kind, runId, sample } = this.change;
    const record = recordOf(outcome, this.pairer.ids, sample);
    const before = this.previous?.cases.find(outcome) ?? null;
    if (kind === "rescored" && before?.run) {
      this.carry(before);
      return;
    }
    this.noteLosses(outcome, this.pairer.pair(before, outcome, record));
    if (this.columns) this.cases.replace(before, { ...inColumns(record, this.columns), run: runId });
    else this.cases.add(record);
  }

  /** Gives the warnings. Call it once, after the last case. */
  finish(): string[] {
    const gone = new CaseList();
    for (const record of this.change.kind === "partial" ? [] : (this.previous?.cases.remaining() ?? [])) {
      if (this.change.kind === "rescored" && record.run) this.carry(record);
      else if (allHistories(this.pairer.withHistories(record)).some((history) => this.wasWatched(history))) {
        gone.add({ case_id: record.id, input: "" });
      }
    }
    const about = ({ count, names }: CaseList, what: string): string[] =>
      count > 0 ? [`${counted(count, "case")} ${what}: ${names}.`] : [];
    return [
      ...about(this.unwatched, "had a check that was watched until now, and no longer is"),
      ...about(gone, "had a watched check, and is not in this run"),
      ...about(
        this.failedSince,
        "passed in the run and failed every extra attempt, so the system may have changed since",
      ),
      ...about(this.errored, "cannot be watched until the run's errors are retried, as the extra attempts errored"),
      ...about(this.unscored, "errored or went unscored, and must pass when next scored"),
      ...this.evaluatorWarnings(),
    ];
  }

  private carry(record: CaseRecord): void {
    const columns = this.pairer.evaluators.map(({ base, unchanged }) => (unchanged ? base : -1));
    this.cases.add(inColumns(this.pairer.withHistories(record), columns));
  }

  private noteLosses(outcome: CaseOutcome, { base, candidate, isSame, checks: pairs }: CasePair): void {
    const isAsked = (history: History): boolean =>
      Boolean(this.change.willAsk) && history.includes("p") && attemptsWanted(history, this.change.passesNeeded) > 0;
    const passed = caseStatus(candidate) === "passed";
    if (passed && candidate.extra_failed > 1 && candidate.extra_passed === 0) this.failedSince.add(outcome);
    const isUnproven = (history: History): boolean =>
      standingOf(history, this.change.passesNeeded).standing === "unproven";
    if (!allHistories(candidate).some(wasScored)) this.unscored.add(outcome);
    else if (allHistories(candidate).some((history) => keepsErroring(history) && isUnproven(history)))
      this.errored.add(outcome);
    if (!base || !isSame) return;
    const checks = this.pairer.evaluators.map(({ id, base: place }, index) => {
      return { id: id as string | null, before: base.checks[place] ?? "", after: candidate.checks[index] ?? "" };
    });
    for (const { own, before, after } of pairs) if (own !== undefined) checks.push({ id: own, before, after });
    for (const { id, before, after } of [{ id: null, before: base.answered, after: candidate.answered }, ...checks]) {
      const isWatched = standingOf(after, this.change.passesNeeded).standing === "watched";
      if (this.wasWatched(before) && !isWatched && !isAsked(after)) this.unwatched.add(outcome, onCheck(id));
    }
  }

  private wasWatched(history: History): boolean {
    return standingOf(history, this.previous?.header.reliable_attempts ?? 0).standing === "watched";
  }

  private evaluatorWarnings(): string[] {
    if (!this.previous) return [];
    if (this.change.kind === "partial") {
      const changed = this.pairer.evaluators.filter(({ unchanged }) => !unchanged).map(({ id }) => id);
      const warning = `The baseline keeps its own evaluators, so this run's scores by ${someNames(changed)} are left out.`;
      return changed.length > 0 ? [warning] : [];
    }
    const gone = this.previous.header.scoring.evaluators
      .map(({ id }) => id)
      .filter((id) => !this.pairer.ids.includes(id));
    return gone.length > 0 ? [`This run does not have ${someNames(gone)}, so those checks are no longer watched.`] : [];
  }
}

/** For each of a baseline's evaluators, its place among a run's, or -1 if it has changed or gone. */
export function columnsOf(baseline: Scoring, run: RunScoring): number[] {
  const pairs = pairEvaluators(baseline, run);
  return baseline.evaluators.map((_, index) => pairs.findIndex(({ base, unchanged }) => base === index && unchanged));
}

/** `columns` gives, for each evaluator wanted, its place in the record, or -1. */
export function inColumns(record: CheckedRecord, columns: number[]): CheckedRecord {
  const { values, checks, means, reads } = record;
  const picked = <Value>(cells: Value[], blank: Value): Value[] => columns.map((column) => cells[column] ?? blank);
  return {
    ...record,
    values: picked(values, null),
    checks: picked(checks, ""),
    means: means && picked(means, null),
    reads: reads && picked(reads, ""),
  };
}

import type { Breakdown } from "../contracts/breakdown.ts";
import type { ComparedCase, Comparison } from "../contracts/comparison.ts";
import type { Result } from "../contracts/result.ts";
import type { Run } from "../contracts/run.ts";
import type { CaseGroup } from "../contracts/verdict.ts";

export interface RunSource {
  run: Run;
  breakdowns: Breakdown[];
  /** Finished results in dataset order, of every case or of those named. */
  results(caseIds?: string[]): AsyncIterable<Result> | Iterable<Result>;
  /** Gives nothing when the baseline's run is not in this store. */
  baselineResults(caseIds: string[]): AsyncIterable<Result> | Iterable<Result>;
}

export interface ComparisonSource {
  comparison: Comparison;
  cases(only?: { group: CaseGroup; limit: number }): AsyncIterable<ComparedCase> | Iterable<ComparedCase>;
}

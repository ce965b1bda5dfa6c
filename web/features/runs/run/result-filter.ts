import type { ResultRowQuery } from "../../../../src/core/contracts/result.ts";
import { NO_LABEL } from "../../../../src/core/reports/breakdown-tables.ts";
import { oneOf, type UrlState } from "../../../app/url-state.ts";

export const STATUS_FILTERS = {
  failed: "Failed",
  passed: "Passed",
  scored: "Scored",
  errored: "Errors",
  endpoint_error: "Endpoint errors",
  scoring_error: "Judge errors",
  unscored: "Unscored",
  pending: "Waiting",
} satisfies Record<NonNullable<ResultRowQuery["status"]>, string>;
export type StatusFilter = keyof typeof STATUS_FILTERS;

export type RowFilter = Partial<Omit<ResultRowQuery, "offset" | "limit">>;

export const NO_FILTER: UrlState = {
  status: undefined,
  evaluator: undefined,
  score: undefined,
  expected: undefined,
  predicted: undefined,
  field: undefined,
  tag: undefined,
  q: undefined,
  sort: undefined,
  order: undefined,
};

export function filterOf(url: UrlState): RowFilter {
  const evaluator = url.evaluator;
  return {
    status: oneOf(url.status, Object.keys(STATUS_FILTERS) as StatusFilter[]),
    evaluator,
    score_status: evaluator ? oneOf(url.score, ["passed", "failed", "errored", "skipped"]) : undefined,
    ...(evaluator && { expected_label: url.expected, predicted_label: url.predicted, wrong_field: url.field }),
    tag: url.tag,
    search: url.q?.slice(0, 200),
    sort: oneOf(url.sort, evaluator ? ["latency", "value"] : ["latency"]),
    order: oneOf(url.order, ["asc", "desc"]),
  };
}

/** What the filter asks of one evaluator's score, in words. */
export function scoreFilterWords({ score_status, expected_label, predicted_label, wrong_field }: RowFilter): string {
  const words = [
    score_status,
    expected_label !== undefined && `expected ${expected_label}`,
    predicted_label !== undefined && `answered ${predicted_label || NO_LABEL}`,
    wrong_field !== undefined && `${wrong_field} is wrong`,
  ];
  return words.filter(Boolean).join(", ");
}

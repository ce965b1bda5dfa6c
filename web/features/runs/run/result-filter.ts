import type { ResultRowQuery } from "../../../../src/core/contracts/result.ts";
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
    tag: url.tag,
    search: url.q?.slice(0, 200),
    sort: oneOf(url.sort, evaluator ? ["latency", "value"] : ["latency"]),
    order: oneOf(url.order, ["asc", "desc"]),
  };
}

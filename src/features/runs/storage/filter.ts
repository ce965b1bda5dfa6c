import type { ResultFilter } from "../../../core/contracts/result.ts";
import type { StoredCases } from "./stored-cases.ts";
import { allOf, among, type Clause } from "./tables.ts";

export const NO_FILTER = "extra = 0";
const ANY_SCORE = "EXISTS (SELECT 1 FROM json_each(scores) WHERE value ->> 'status' = ?)";
/** As the confusion matrix counts them. */
const SAME_LABEL = ["scores ->> ?", "?"].map((label) => `replace(replace(${label}, '_', ' '), '-', ' ')`).join(" = ");

/** A path into `scores`. Evaluator ids hold no quotes, so one that does simply matches nothing. */
export function scorePath(evaluator: string, field: "status" | "value" | `details.${string}`): string {
  return `$."${evaluator.replace(/["\\\p{Cc}]/gu, "?")}".${field}`;
}

/** The WHERE clause of a filter on `results`. It leaves out extra attempts, and `search` to `withSearch`. */
export function conditionOf(filter: ResultFilter, cases: StoredCases): Clause {
  const parts: Clause[] = [];
  const add = (sql: string, ...values: string[]): void => void parts.push({ sql, values });
  add(NO_FILTER);

  if (filter.status === "scored") add("status IN ('passed', 'failed')");
  else if (filter.status === "endpoint_error") add("error IS NOT NULL");
  else if (filter.status === "scoring_error") add(`instr(scores, '"errored"') AND ${ANY_SCORE}`, "errored");
  else if (filter.status) add("status = ?", filter.status);

  if (filter.score_status && filter.evaluator)
    add("scores ->> ? = ?", scorePath(filter.evaluator, "status"), filter.score_status);
  else if (filter.score_status) add(ANY_SCORE, filter.score_status);

  const detail = (name: string): string => scorePath(filter.evaluator ?? "", `details.${name}`);
  if (filter.expected_label !== undefined) add(SAME_LABEL, detail("expected"), filter.expected_label);
  if (filter.predicted_label === "") add("json_type(scores, ?) = 'null'", detail("predicted"));
  else if (filter.predicted_label) add(SAME_LABEL, detail("predicted"), filter.predicted_label);
  if (filter.wrong_field !== undefined)
    add("EXISTS (SELECT 1 FROM json_each(scores, ?) WHERE value = ?)", detail("wrong"), filter.wrong_field);

  if (filter.case_id !== undefined) parts.push(among("position", [...cases.positionsOf([filter.case_id]).values()]));
  if (filter.tag) parts.push(among("position", cases.positionsTagged(filter.tag)));
  return allOf(...parts);
}

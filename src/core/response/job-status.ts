import type { PollingSettings } from "../contracts/connector.ts";
import { textOf, type Value } from "../exact-json.ts";
import { parsePath } from "../paths/parse.ts";
import { at } from "../validation/error-place.ts";
import { errorText } from "./error-text.ts";
import { findOutput } from "./extract.ts";
import type { CompiledMapping } from "./mapping.ts";
import { type Reading, readPath } from "./reading.ts";

export type JobStatus = { state: "done" } | { state: "pending"; note: string } | { state: "failed"; reason: string };

/** Statuses are compared without regard to case. One that no list has counts as pending. */
export function jobStatusReader(polling: PollingSettings, mapping: CompiledMapping): (reading: Reading) => JobStatus {
  const [statusPath, errorPath] = (["status_field", "error_field"] as const).map((field) => {
    const source = polling[field];
    return source ? at(`polling.${field}`, () => parsePath(source)) : null;
  });
  const among = (values: string[], status: string): boolean =>
    values.some((value) => value.trim().toLowerCase() === status.trim().toLowerCase());

  return (reading) => {
    const reported: Value = (errorPath && readPath(reading, errorPath)) ?? null;
    if (!statusPath) {
      if (findOutput(reading, mapping) !== undefined) return { state: "done" };
      return reported
        ? { state: "failed", reason: errorText(reported) }
        : { state: "pending", note: "the answer path has no match yet" };
    }
    const value = readPath(reading, statusPath) ?? null;
    if (value === null) return { state: "pending", note: `the status field ${statusPath.source} has no match` };
    const status = textOf(Array.isArray(value) && value.length === 1 ? (value[0] ?? "") : value);
    if (among(polling.failed_values, status))
      return { state: "failed", reason: reported ? errorText(reported) : `its status is ${status}.` };
    if (among(polling.done_values, status)) return { state: "done" };
    const unknown = among(polling.pending_values, status) ? "" : ", which is in none of the lists of values";
    return { state: "pending", note: `last status: ${status}${unknown}` };
  };
}

import type { PollingSettings } from "../contracts/connector.ts";
import { fieldOf, textOf, type Value } from "../exact-json.ts";
import { parsePath } from "../paths/parse.ts";
import { at } from "../validation/error-place.ts";
import { errorText } from "./error-text.ts";
import { findOutput } from "./extract.ts";
import type { CompiledMapping } from "./mapping.ts";
import { type Reading, readPath } from "./reading.ts";

export type JobStatus = { state: "done" } | { state: "pending"; note: string } | { state: "failed"; reason: string };

const USUAL_STATUS_FIELDS = ["status", "state"];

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
      // A job that says it is running, or has failed, may already show a part of its answer.
      for (const said of USUAL_STATUS_FIELDS.map((name) => textOf(fieldOf(reading.root, name) ?? ""))) {
        if (among(polling.pending_values, said)) return { state: "pending", note: `last status: ${said}` };
        if (among(polling.failed_values, said)) return failed(reported || fieldOf(reading.root, "error"), said);
      }
      // Many servers give a running job an empty answer.
      const output = findOutput(reading, mapping);
      if (![output ?? ""].flat().every((item) => /^(?:\s*|\{\}|null)$/.test(textOf(item)))) return { state: "done" };
      const failure = reported || fieldOf(reading.root, "error");
      if (failure) return { state: "failed", reason: errorText(failure) };
      return {
        state: "pending",
        note: output === undefined ? "the answer path has no match yet" : "the answer is still empty",
      };
    }
    const value = readPath(reading, statusPath) ?? null;
    const refused = fieldOf(reading.root, "jsonrpc") && fieldOf(reading.root, "error");
    if (refused) return { state: "failed", reason: errorText(refused) };
    if (value === null) return { state: "pending", note: `the status field ${statusPath.source} has no match` };
    const status = textOf(Array.isArray(value) && value.length === 1 ? (value[0] ?? "") : value);
    if (among(polling.failed_values, status)) return failed(reported, status);
    if (among(polling.done_values, status)) return { state: "done" };
    const unknown = among(polling.pending_values, status) ? "" : ", which is in none of the lists of values";
    return { state: "pending", note: `last status: ${status}${unknown}` };
  };
}

function failed(reported: Value | undefined, status: string): JobStatus {
  return { state: "failed", reason: reported ? errorText(reported) : `its status is ${status}.` };
}

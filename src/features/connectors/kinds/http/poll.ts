import type { Fault } from "../../../../core/response/classify-status.ts";
import type { JobStatus } from "../../../../core/response/job-status.ts";
import { excerpt, type Reading } from "../../../../core/response/reading.ts";
import { failureOf } from "../../../../core/validation/error-place.ts";
import type { CallOutcome, ConnectorCall, Job, Progress } from "../../calling/call.ts";
import { answered, outcomeOf, type Replied, unanswered } from "../../calling/outcome.ts";
import { type RoundTrip, roundTrip } from "../../calling/round-trip.ts";
import type { HttpConnector, Polling } from "./compile.ts";

/** A job whose time ran out during a restart or a pause is still asked for once. */
const LAST_CHANCE_SECONDS = 5;
const NOT_FOUND = [404, 405, 410];
const MISSING_MS = 3_000;
/** Our own refusals, which asking again cannot change. */
const HOPELESS = new Set(["secret_origin_not_allowed", "address_not_allowed", "response_too_large"]);

/** One status request. If it fails, the job is still pending until its time is up. */
export async function poll(connector: HttpConnector, call: ConnectorCall, job: Job): Promise<CallOutcome> {
  const { polling } = connector;
  if (!polling) throw new Error("Only a connector that polls has jobs.");
  const timeoutSeconds = Math.min(
    connector.timeoutSeconds,
    Math.max(Math.ceil((job.deadline - Date.now()) / 1000), LAST_CHANCE_SECONDS),
  );
  const trip = await roundTrip(connector, polling, call, {
    first: connector.first,
    response: job.response,
    timeoutSeconds,
  });
  const { missing_since: _since, ...found } = job;
  return outcomeOf(
    connector,
    trip,
    trip.fault
      ? (ifMissing(polling, job, trip) ?? afterFault(polling, found, trip.fault))
      : afterReply(connector, polling, found, trip),
  );
}

/** A new job may take a moment to appear, but a status URL that stays unknown is a wrong one. */
function ifMissing(polling: Polling, job: Job, { reply, request }: RoundTrip): Progress | null {
  if (!reply || !NOT_FOUND.includes(reply.status) || polling.pendingValues.includes(String(reply.status))) return null;
  const { missing_since = Date.now() } = job;
  const leftMs = Math.min(missing_since + MISSING_MS, job.deadline) - Date.now();
  if (leftMs > 0)
    return { kind: "pending", job: { ...job, missing_since }, wait_ms: Math.min(polling.intervalMs, leftMs) };
  const advice = `Check polling.status_url and its method. If that is what a running job answers, add ${reply.status} to pending_values.`;
  const message = `The status URL ${request?.url} keeps answering HTTP ${reply.status}. ${advice}`;
  return { kind: "failed", error: { code: "job_not_found", message }, retryable: false, replied: true };
}

function afterFault(polling: Polling, job: Job, fault: Fault): Progress {
  const mustWait = fault.kind === "throttled" && Date.now() < job.deadline;
  if (mustWait || fault.kind === "exhausted" || fault.kind === "unavailable" || HOPELESS.has(fault.error.code))
    return fault;
  return stillPending(polling, job, `the last status request failed: ${fault.error.message}`);
}

function afterReply(connector: HttpConnector, polling: Polling, job: Job, trip: Replied): Progress {
  let reading: Reading;
  let status: JobStatus;
  try {
    reading = connector.read(trip.reply.body);
    status = polling.statusOf(reading);
  } catch (error) {
    return stillPending(polling, job, `the last status could not be read: ${failureOf(error).message}`);
  }
  const quoted = (text: string): string => excerpt(trip.masks.inError(text), 500);
  if (status.state === "pending") return stillPending(polling, job, status.note, quoted);
  if (status.state === "failed") return failed("job_failed", `The job failed: ${quoted(status.reason)}`);
  try {
    return answered(connector, trip, reading, job.previous, trip.startedAt - job.started_at);
  } catch (error) {
    return unanswered(error);
  }
}

function stillPending(
  { intervalMs, timeoutSeconds }: Polling,
  job: Job,
  note: string,
  quoted = (text: string): string => text,
): Progress {
  const remainingMs = job.deadline - Date.now();
  if (remainingMs > 0) return { kind: "pending", job, wait_ms: Math.min(intervalMs, remainingMs) };
  const advice = "Raise polling.timeout_seconds, or check that done_values has the status of a finished job.";
  return failed("job_timeout", `The job did not finish within ${timeoutSeconds} s (${quoted(note)}). ${advice}`);
}

function failed(code: string, message: string): Fault {
  return { kind: "failed", error: { code, message }, retryable: true, replied: true };
}

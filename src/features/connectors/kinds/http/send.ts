import { tryParseExact } from "../../../../core/exact-json.ts";
import { renderRequest } from "../../../../core/request/render.ts";
import type { Reading } from "../../../../core/response/reading.ts";
import type { CallOutcome, ConnectorCall, Progress } from "../../calling/call.ts";
import type { Line, Polling } from "./compile.ts";
import { answered, captureMasked, outcomeOf, type Replied, unanswered } from "./outcome.ts";
import { roundTrip } from "./round-trip.ts";

export async function send(line: Line, call: ConnectorCall): Promise<CallOutcome> {
  const trip = await roundTrip(line, line.first, call);
  return outcomeOf(line, trip, trip.fault ?? progressOf(line, call, trip));
}

function progressOf(line: Line, call: ConnectorCall, trip: Replied): Progress {
  try {
    if (line.polling) return startedJob(line, line.polling, call, trip);
    return answered(line, trip, line.read(trip.reply.body), call.conversation.previous);
  } catch (error) {
    return unanswered(error);
  }
}

function startedJob(line: Line, polling: Polling, call: ConnectorCall, trip: Replied): Progress {
  const reading = readFirstResponse(line, trip.reply.body);
  const response = captureMasked(polling.responsePaths, reading, trip);
  // A status URL that cannot be built fails here, where the exchange shows the response that it lacks a value from.
  const values = { ...call, secrets: line.secrets, response };
  renderRequest(polling.request, values, { base: renderRequest(line.first.request, values).url });
  const timeoutMs = polling.timeoutSeconds * 1000;
  const previous = { ...call.conversation.previous, ...captureMasked(line.previousPaths, reading, trip) };
  const job = { response, previous, started_at: trip.startedAt, deadline: Date.now() + timeoutMs };
  return { kind: "pending", job, wait_ms: Math.min(polling.intervalMs, timeoutMs) };
}

/** The format is that of the result. A job's id usually comes as JSON whatever that is, or in a header. */
function readFirstResponse(line: Line, body: string): Reading {
  const root = tryParseExact(body);
  if (root !== undefined) return { body, root };
  return body.trim() === "" ? { body, root: null } : line.read(body);
}

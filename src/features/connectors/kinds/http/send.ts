import { tryParseExact } from "../../../../core/exact-json.ts";
import { renderRequest } from "../../../../core/request/render.ts";
import type { Reading } from "../../../../core/response/reading.ts";
import type { CallOutcome, ConnectorCall, Progress } from "../../calling/call.ts";
import { answered, captureMasked, outcomeFrom, type Replied } from "../../calling/outcome.ts";
import { roundTrip } from "../../calling/round-trip.ts";
import type { HttpConnector, Polling } from "./compile.ts";

export async function send(connector: HttpConnector, call: ConnectorCall): Promise<CallOutcome> {
  const trip = await roundTrip(connector, connector.first, call);
  return outcomeFrom(connector, trip, (replied) =>
    connector.polling
      ? startedJob(connector, connector.polling, call, replied)
      : answered(connector, replied, connector.read(replied.reply.body), call.conversation.previous),
  );
}

function startedJob(connector: HttpConnector, polling: Polling, call: ConnectorCall, trip: Replied): Progress {
  const reading = readFirstResponse(connector, trip.reply.body);
  const response = captureMasked(polling.responsePaths, reading, trip);
  // A status URL that cannot be built fails here, where the exchange shows the response that it lacks a value from.
  const values = { ...call, secrets: connector.secrets, response };
  renderRequest(polling.request, values, { base: renderRequest(connector.first.request, values).url });
  const timeoutMs = polling.timeoutSeconds * 1000;
  const previous = { ...call.conversation.previous, ...captureMasked(connector.previousPaths, reading, trip) };
  const job = { response, previous, started_at: trip.startedAt, deadline: Date.now() + timeoutMs };
  return { kind: "pending", job, wait_ms: Math.min(polling.intervalMs, timeoutMs) };
}

/** The format is that of the result. A job's id usually comes as JSON whatever that is, or in a header. */
function readFirstResponse(connector: HttpConnector, body: string): Reading {
  const root = tryParseExact(body);
  if (root !== undefined) return { body, root };
  return body.trim() === "" ? { body, root: null } : connector.read(body);
}

import type { Exchange } from "../../../core/contracts/answer.ts";
import type { Failure } from "../../../core/contracts/common.ts";
import type { Captured } from "../../../core/contracts/connector-test.ts";
import { SECRET_MASK } from "../../../core/credentials/scrub.ts";
import type { Path } from "../../../core/paths/syntax.ts";
import { capture } from "../../../core/response/capture.ts";
import type { Fault } from "../../../core/response/classify-status.ts";
import { costOf } from "../../../core/response/cost.ts";
import { extractAnswer } from "../../../core/response/extract.ts";
import { streamedText } from "../../../core/response/read-body.ts";
import { excerpt, type Reading } from "../../../core/response/reading.ts";
import { failureOf } from "../../../core/validation/error-place.ts";
import type { Reply } from "../../../platform/outbound/receive.ts";
import type { CallOutcome, FailedCall, Progress } from "./call.ts";
import type { ConnectorContext } from "./context.ts";
import type { RoundTrip } from "./round-trip.ts";

export type Replied = RoundTrip & { reply: Reply };

const TRANSIENT = ["stream_error", "stream_cut_off", "reply_error"];
const KEPT_CHARACTERS = 256_000;
const MESSAGE_CHARACTERS = 2_000;
const WITHHELD = "The stream is not kept, because its events spell out a secret piece by piece.";

/** `earlier` is what the conversation has captured so far; `waitedMs` is the time before this request. */
export function answered(
  connector: ConnectorContext,
  trip: Replied,
  reading: Reading,
  earlier: Captured | null,
  waitedMs = 0,
): Progress {
  const extracted = trip.masks.scrubber.json(extractAnswer(reading, connector.mapping));
  const offset = reading.stream?.firstTextOffset ?? null;
  const firstText = offset === null ? undefined : trip.reply.arrivals.find(([length]) => length >= offset);
  const answer = {
    ...extracted,
    latency_ms: waitedMs + trip.latencyMs,
    first_text_ms: firstText ? waitedMs + firstText[1] : null,
    cost_usd: costOf(connector.prices, extracted.model, extracted.token_usage),
  };
  return {
    kind: "answered",
    answer,
    captured: { ...earlier, ...captureMasked(connector.previousPaths, reading, trip) },
  };
}

/** Runs store what is captured, so it is scrubbed like the rest. */
export function captureMasked(paths: Path[], reading: Reading, { reply, masks }: Replied): Captured {
  const masked = Object.entries(capture(paths, reading, reply.headers)).map(([path, json]) => {
    const hasSecret = masks.scrubber.text(json) !== json;
    return [path, hasSecret ? JSON.stringify(masks.scrubber.json(JSON.parse(json))) : json];
  });
  return Object.fromEntries(masked);
}

/** A reply that failed under HTTP 200 is retried like a 5xx. One that cannot be read would be the same the next time. */
export function unanswered(thrown: unknown): Fault {
  const error = failureOf(thrown);
  return { kind: "failed", error, retryable: TRANSIENT.includes(error.code), replied: true };
}

/** The outcome of a request whose reply, if it has a whole one, `read` makes sense of or throws for. */
export async function outcomeFrom(
  connector: ConnectorContext,
  trip: RoundTrip,
  read: (trip: Replied) => Progress | Promise<Progress>,
): Promise<CallOutcome> {
  if (trip.fault) return outcomeOf(connector, trip, trip.fault);
  const progress = await (async () => read(trip))().catch(unanswered);
  return outcomeOf(connector, trip, progress);
}

/** Adds the exchange, and masks what has not been masked yet. */
export function outcomeOf(connector: ConnectorContext, trip: RoundTrip, progress: Progress): CallOutcome {
  const masked = (error: Failure): Failure => ({
    code: error.code,
    message: excerpt(trip.masks.scrubber.text(error.message), MESSAGE_CHARACTERS),
  });
  const outcome = "error" in progress ? { ...progress, error: masked(progress.error) } : progress;
  const error = "error" in outcome ? outcome.error : trip.fault && masked(trip.fault.error);
  return { ...outcome, exchange: exchangeOf(connector, trip, error, streamsSecret(connector, trip, progress)) };
}

export function exchangeOf(
  connector: ConnectorContext,
  trip: RoundTrip,
  error: Failure | null = null,
  spellsOutSecret = false,
): Exchange {
  const exchange: Exchange = {
    request: trip.request,
    response: trip.reply && describeReply(trip, trip.reply, spellsOutSecret),
    error,
    started_at: new Date(trip.startedAt).toISOString(),
    latency_ms: trip.latencyMs,
  };
  return connector.trial ? exchange : shortened(exchange);
}

/** For a call that could not even be built. */
export function unsentCall(error: Failure): FailedCall {
  const exchange = { request: null, response: null, error, started_at: new Date().toISOString(), latency_ms: 0 };
  return { kind: "failed", error, retryable: false, replied: false, exchange };
}

function describeReply({ masks }: RoundTrip, reply: Reply, spellsOutSecret: boolean): Exchange["response"] {
  const headers = [...reply.headers].map(([name, value]) => ({
    name,
    value: name === "set-cookie" ? SECRET_MASK : masks.scrubber.text(value),
  }));
  const body = spellsOutSecret ? WITHHELD : masks.scrubber.text(reply.body);
  return { status: reply.status, headers, body, truncated: false };
}

export function shortened(exchange: Exchange): Exchange {
  const { response } = exchange;
  if (!response || response.body.length <= KEPT_CHARACTERS) return exchange;
  return {
    ...exchange,
    response: { ...response, body: response.body.slice(0, KEPT_CHARACTERS).toWellFormed(), truncated: true },
  };
}

/** A model that repeats a secret streams it in tokens, which a search of the raw body does not find. */
function streamsSecret(connector: ConnectorContext, { reply, masks }: RoundTrip, progress: Progress): boolean {
  const { format } = connector.mapping;
  if (!reply || (!connector.hasSecrets && masks === connector.masks)) return false;
  // A test may have taken a stream for text, and so not have joined its pieces.
  if (progress.kind === "answered" && !connector.trial && !JSON.stringify(progress.answer).includes(SECRET_MASK))
    return false;
  const joined = streamedText(masks.scrubber.text(reply.body), format, connector.mapping.dialects);
  return masks.scrubber.text(joined) !== joined;
}

import { AppError, messageOf } from "../../core/errors.ts";
import type { Fault } from "../../core/response/classify-status.ts";
import { failureOf } from "../../core/validation/error-place.ts";
import type { Env } from "../env.ts";
import { quietMoment, timed } from "../quiet-moment.ts";
import type { BodyClaim } from "./body-budget.ts";
import { arrivalTime, departureTime, isRelayed } from "./index.ts";
import { keepAlive, type Origin, onLiveConnection, originOf } from "./origins.ts";
import { type Reply, receiveBody } from "./receive.ts";

export interface Outgoing {
  url: URL;
  method: string;
  headers: [string, string][];
  /** A stream is made anew each time that the request is sent. */
  body: string | (() => ReadableStream) | null;
  timeoutSeconds: number;
  signal?: AbortSignal;
  /** Its latency is reported, so our own long work keeps out of its way. */
  isTimed?: boolean;
  claim?: BodyClaim;
  /** For a stream: whether this much of it is all of it. */
  hasEnded?(body: string): boolean;
}

/** With a fault, `reply` is as much as had come. */
export type Transfer = { startedAt: number; latencyMs: number } & (
  | { reply: Reply; fault: null }
  | { reply: Reply | null; fault: Fault }
);

/** About how much of a stream is parsed, masked and packed in a millisecond. */
const CHARACTERS_A_MILLISECOND = 60_000;
/** The code that handles a reply is compiled for the isolate's first, while the calls beside it are still being timed. */
const FIRST_REPLY_MS = 30;

let isCold = true;

/** One request and its reply, to an endpoint, a token URL or a judge. The timeout covers the whole body. */
export async function transfer(env: Env, send: typeof fetch, outgoing: Outgoing): Promise<Transfer> {
  const origin = originOf(outgoing.url);
  const call = (): Promise<Transfer> => sendAndReceive(env, send, origin, outgoing);
  const sent = await (outgoing.isTimed ? timed(origin.latencyMs, call) : call());
  const costMs = (sent.reply?.body.length ?? 0) / CHARACTERS_A_MILLISECOND;
  await quietMoment(() => costMs + (outgoing.isTimed && isCold ? FIRST_REPLY_MS : 0));
  if (outgoing.isTimed) isCold = false;
  return sent;
}

async function sendAndReceive(env: Env, send: typeof fetch, origin: Origin, outgoing: Outgoing): Promise<Transfer> {
  const { url, method, headers, body, signal, claim, hasEnded } = outgoing;
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  const timeoutMs = outgoing.timeoutSeconds * 1000;
  let timer = setTimeout(abort, signal?.aborted ? 0 : timeoutMs);
  signal?.addEventListener("abort", abort);
  let startedAt = Date.now();
  let heldBackMs = 0;
  let reply: Reply | null = null;

  /** Time in which we read nothing counts neither as latency nor towards the timeout. */
  async function holdBack(room: Promise<void>): Promise<void> {
    const since = Date.now();
    clearTimeout(timer);
    await room;
    heldBackMs += Date.now() - since;
    timer = setTimeout(abort, startedAt + heldBackMs + timeoutMs - Date.now());
  }

  try {
    const init = { method, headers, signal: controller.signal, ...cacheRule(env) };
    const response = await onLiveConnection(origin, () => {
      // Time lost on dead connections is not the endpoint's latency.
      startedAt = Date.now();
      return send(url, { ...init, body: typeof body === "function" ? body() : body });
    });
    startedAt = departureTime(response) ?? startedAt;
    reply = { status: response.status, headers: response.headers, body: "", arrivals: [] };
    const isNative = !isRelayed(response);
    const latencyMs = await receiveBody(response, reply, {
      // A relay timed the call at its own end.
      elapsed: () => arrivalTime(response) - startedAt - (isNative ? heldBackMs : 0),
      makeRoom(bytes) {
        const room = claim?.grow(bytes);
        return room && holdBack(room);
      },
      isNative,
      hasEnded,
    });
    keepAlive(origin);
    // A stream that stays open after its end would keep its connection.
    if (hasEnded) abort();
    if (response.ok) origin.latencyMs = latencyMs;
    return { startedAt, latencyMs, reply, fault: null };
  } catch (error) {
    const fault = faultOf(error, outgoing, controller.signal.aborted, reply !== null);
    abort();
    return { startedAt, latencyMs: Date.now() - startedAt - heldBackMs, reply, fault };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}

/** Cloudflare's cache could otherwise answer in the endpoint's place. */
function cacheRule(env: Env): { cache?: "no-store" } {
  return env.SELF_HOSTED === "true" ? {} : { cache: "no-store" };
}

function faultOf(error: unknown, { url, timeoutSeconds, signal }: Outgoing, aborted: boolean, began: boolean): Fault {
  if (error instanceof AppError && error.kind === "unavailable")
    return { kind: "unavailable", error: failureOf(error) };
  if (error instanceof AppError) return { kind: "failed", error: failureOf(error), retryable: false, replied: began };
  const lost = (code: string, message: string): Fault => ({
    kind: "failed",
    error: { code, message },
    retryable: true,
    replied: false,
  });
  if (signal?.aborted) return lost("interrupted", "The call was stopped before it finished.");
  if (aborted) {
    const what = began ? "did not finish its reply" : "did not reply";
    return lost(
      "timeout",
      `${url.host} ${what} within ${timeoutSeconds} s. Raise timeout_seconds (at most 600, and 60 in a test), or use polling if it works in the background.`,
    );
  }
  // The runtime's own wording for a refused connection is a reference number, which differs for each call.
  const cause = /^internal error|^Network connection lost/i.test(messageOf(error)) ? "" : ` (${messageOf(error)})`;
  if (began) return lost("network_error", `The connection to ${url.host} was lost in the middle of the reply${cause}.`);
  return lost(
    "network_error",
    `Could not reach ${url.origin}, or it closed the connection without a reply${cause}. Check the address, and that the server is running.`,
  );
}

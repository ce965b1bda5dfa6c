import { AppError, messageOf } from "../../core/errors.ts";
import type { Fault } from "../../core/response/classify-status.ts";
import { failureOf } from "../../core/validation/error-place.ts";
import type { Env } from "../env.ts";
import { type Reply, receiveBody } from "./receive.ts";

export interface Outgoing {
  url: URL;
  method: string;
  headers: [string, string][];
  body: string | ReadableStream | null;
  timeoutSeconds: number;
  signal?: AbortSignal;
  /** For a stream: whether this much of it is all of it. */
  hasEnded?(body: string): boolean;
}

/** With a fault, `reply` is as much as had come. */
export type Transfer = { startedAt: number; latencyMs: number } & (
  | { reply: Reply; fault: null }
  | { reply: Reply | null; fault: Fault }
);

/** One request and its reply. The timeout covers the whole body. */
export async function transfer(env: Env, send: typeof fetch, outgoing: Outgoing): Promise<Transfer> {
  const { url, method, headers, body, signal } = outgoing;
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  const timer = setTimeout(abort, signal?.aborted ? 0 : outgoing.timeoutSeconds * 1000);
  signal?.addEventListener("abort", abort);
  const startedAt = Date.now();
  let reply: Reply | null = null;
  try {
    const response = await send(url, {
      method,
      headers,
      body,
      signal: controller.signal,
      ...cacheRule(env),
    });
    reply = { status: response.status, headers: response.headers, body: "", arrivals: [] };
    const finishedAt = await receiveBody(response, reply, startedAt, outgoing.hasEnded);
    return { startedAt, latencyMs: finishedAt - startedAt, reply, fault: null };
  } catch (error) {
    const fault = faultOf(error, outgoing, controller.signal.aborted, reply !== null);
    abort();
    return { startedAt, latencyMs: Date.now() - startedAt, reply, fault };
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

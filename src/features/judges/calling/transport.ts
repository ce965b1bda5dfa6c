import type { JudgeFault } from "../../../core/contracts/judge.ts";
import { AppError, messageOf } from "../../../core/errors.ts";
import { formatMegabytes, LIMITS } from "../../../core/limits.ts";
import { originOf } from "../providers/address.ts";
import type { Connection } from "../providers/provider.ts";
import { type ErrorReply, faultOf } from "./provider-error.ts";
import type { Session } from "./session.ts";

export type Exchanged<Value> =
  { kind: "done"; value: Value } | { kind: "faulted"; fault: JudgeFault; reply?: ErrorReply };

const QUOTED_CHARACTERS = 200;

export function failed(code: string, message: string, retryable = false): JudgeFault {
  return { kind: "failed", error: { code, message }, retryable };
}

/** Runs one library call under the judge's timeout, and turns whatever goes wrong into a fault. */
export async function exchange<Value>(
  session: Session,
  cancelled: AbortSignal | undefined,
  call: (connection: Connection) => PromiseLike<Value>,
): Promise<Exchanged<Value>> {
  const { settings, apiKey, scrub } = session;
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  // AbortSignal.timeout would leave its timer pending, and an object may hold only 10,000.
  const timer = setTimeout(abort, settings.timeout_seconds * 1000);
  cancelled?.addEventListener("abort", abort);
  if (cancelled?.aborted) abort();

  // The libraries keep little of a failed reply, and would read one of any size.
  let last: ErrorReply | undefined;
  const fetch: Connection["fetch"] = async (url, init) => {
    last = undefined;
    const response = await session.fetch(url, { ...init, signal: controller.signal });
    const body = await readBounded(response);
    last = { status: response.status, headers: response.headers, body };
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return new Response(body, { headers: { "content-type": "application/json" } });
  };

  const warn = (message: string): void => void session.warnings.add(message);

  try {
    return { kind: "done", value: await call({ settings, apiKey, fetch, warn }) };
  } catch (error) {
    const reply = last && { ...last, body: scrub(last.body) };
    if (reply) return { kind: "faulted", fault: reply.status < 300 ? unreadable(reply) : faultOf(reply), reply };
    if (cancelled?.aborted) return { kind: "faulted", fault: failed("cancelled", "The call was cancelled.") };
    return { kind: "faulted", fault: unanswered(session, error, controller.signal.aborted) };
  } finally {
    clearTimeout(timer);
    cancelled?.removeEventListener("abort", abort);
  }
}

async function readBounded(response: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let received = 0;
  for await (const chunk of response.body ?? []) {
    received += chunk.byteLength;
    if (received > LIMITS.responseBytes) {
      const message = `The judge's reply is over the limit of ${formatMegabytes(LIMITS.responseBytes)}.`;
      throw new AppError("too_large", "judge_reply_too_large", message);
    }
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

/** Gateways pass an upstream error on under HTTP 200, so this is worth another try. */
function unreadable({ body }: ErrorReply): JudgeFault {
  const message = "The reply is not in this provider's format. Check provider and base_url.";
  return failed("judge_bad_response", `${message} It began: ${body.slice(0, QUOTED_CHARACTERS)}`, true);
}

function unanswered({ settings, scrub }: Session, error: unknown, timedOut: boolean): JudgeFault {
  if (timedOut) {
    const message = `The judge did not answer within ${settings.timeout_seconds} s. Raise its timeout_seconds.`;
    return failed("judge_timeout", message, true);
  }
  if (error instanceof AppError) return failed(error.code, error.message, error.kind === "unavailable");
  const message = `The judge at ${originOf(settings)} could not be reached. Check base_url and that it is running.`;
  return failed("judge_unreachable", `${message} (${scrub(messageOf(error))})`, true);
}

import type { JudgeFault } from "../../../core/contracts/judge.ts";
import { AppError, messageOf } from "../../../core/errors.ts";
import { formatMegabytes, LIMITS } from "../../../core/limits.ts";
import type { Fault } from "../../../core/response/classify-status.ts";
import { type Transfer, transfer } from "../../../platform/outbound/transport.ts";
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
  const { env, settings, apiKey, scrub } = session;
  // The libraries keep little of a failed reply, and would read one of any size.
  let last: Transfer | undefined;
  const fetch: Connection["fetch"] = async (url, init) => {
    last = await transfer(env, session.fetch, {
      url: new URL(String(url)),
      method: init?.method ?? "GET",
      headers: [...new Headers(init?.headers)],
      body: (init?.body ?? null) as string | null,
      timeoutSeconds: settings.timeout_seconds,
      signal: cancelled,
    });
    if (last.fault || last.reply.status >= 300) throw new Error("The judge gave no answer.");
    return new Response(last.reply.body, { headers: { "content-type": "application/json" } });
  };

  const warn = (message: string): void => void session.warnings.add(message);

  try {
    return { kind: "done", value: await call({ settings, apiKey, fetch, warn }) };
  } catch (error) {
    if (!last) return { kind: "faulted", fault: unsent(session, error) };
    if (last.fault) return { kind: "faulted", fault: unanswered(session, last.fault) };
    const { status, headers, body } = last.reply;
    const reply = { status, headers, body: scrub(body) };
    return { kind: "faulted", fault: status < 300 ? unreadable(reply) : faultOf(reply), reply };
  }
}

/** Gateways pass an upstream error on under HTTP 200, so this is worth another try. */
function unreadable({ body }: ErrorReply): JudgeFault {
  const message = "The reply is not in this provider's format. Check provider and base_url.";
  return failed("judge_bad_response", `${message} It began: ${body.slice(0, QUOTED_CHARACTERS)}`, true);
}

function unsent({ scrub }: Session, error: unknown): JudgeFault {
  if (error instanceof AppError) return failed(error.code, error.message);
  return failed("judge_rejected", `The request to the judge could not be made: ${scrub(messageOf(error))}`);
}

function unanswered({ settings, scrub }: Session, { kind, error }: Fault): JudgeFault {
  switch (error.code) {
    case "interrupted":
      return failed("cancelled", "The call was cancelled.");
    case "timeout": {
      const message = `The judge did not answer within ${settings.timeout_seconds} s. Raise its timeout_seconds.`;
      return failed("judge_timeout", message, true);
    }
    case "network_error":
      return failed("judge_unreachable", `The judge gave no answer. Check base_url. ${scrub(error.message)}`, true);
    case "response_too_large": {
      const message = `The judge's reply is over the limit of ${formatMegabytes(LIMITS.responseBytes)}.`;
      return failed("judge_reply_too_large", message);
    }
    default:
      return failed(error.code, error.message, kind === "unavailable");
  }
}

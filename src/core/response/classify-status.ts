import type { Failure } from "../contracts/common.ts";
import { excerpt } from "./reading.ts";
import { retryAfterMs } from "./retry-after.ts";

/** Why a call gave no answer, in the terms that a run acts on. */
export type Fault =
  | { kind: "failed"; error: Failure; retryable: boolean; replied: boolean }
  | { kind: "throttled"; error: Failure; wait_ms: number | null }
  /** The way to the system is down for now, which says nothing of the system. */
  | { kind: "unavailable"; error: Failure }
  | { kind: "exhausted"; error: Failure };

interface ErrorReply {
  status: number;
  headers: { get(name: string): string | null };
  /** With secrets already masked, since the message quotes it. */
  body: string;
}

const QUOTA_SPENT =
  /"(?:insufficient_quota|credit_balance_exhausted|\w{1,20}_(?:spend|usage)_limit_(?:exceeded|reached))"|"quotaId"\s*:\s*"[\w-]{0,100}PerDay/;

/** What a reply other than 2xx means. `hosted`: Cloudflare answers in the endpoint's place when it cannot reach it. */
export function classifyStatus({ status, headers, body }: ErrorReply, now: number, hosted: boolean): Fault {
  const failure = (code: string, advice = ""): Failure => ({
    code,
    message: `The endpoint answered HTTP ${status}${advice}${body.trim() ? `. It said: ${excerpt(body)}` : ", with no body."}`,
  });
  const failed = (error: Failure, retryable: boolean, replied = true): Fault => ({
    kind: "failed",
    error,
    retryable,
    replied,
  });

  const wait = retryAfterMs(headers, now);
  if (status === 429 && QUOTA_SPENT.test(body)) {
    return { kind: "exhausted", error: failure("endpoint_quota_spent", ": its quota is spent. Raise it, then resume") };
  }
  if (status === 429 || (status === 503 && wait !== null)) {
    return {
      kind: "throttled",
      error: failure("rate_limited", " and asks for fewer calls"),
      wait_ms: wait ?? delayIn(body),
    };
  }
  if (status >= 300 && status < 400) {
    const location = excerpt(headers.get("location") ?? "an address that it did not name", 1000);
    const message = `The endpoint answered HTTP ${status}, a redirect to ${location}. Redirects are not followed: put the new address in the connector.`;
    return failed({ code: "redirect", message }, false);
  }
  if (hosted && status === 403 && /^error code: 1003\b/.test(body)) {
    const message =
      "Cloudflare does not let this server call an IP address (its error 1003). Use a host name, or a relay.";
    return failed({ code: "address_not_allowed", message }, false, false);
  }
  if (status === 401 || status === 403) {
    return failed(
      failure(
        "credentials_refused",
        " and refused the credentials. Check the header's name, and type its secret again if it was rotated or is a browser cookie",
      ),
      false,
    );
  }
  if (hosted && ((status >= 520 && status <= 527) || status === 530)) {
    const message = `Cloudflare could not reach the endpoint, or it stayed silent too long (HTTP ${status}). Check the address; for slow work, use streaming or polling.`;
    return failed({ code: "network_error", message }, true, false);
  }
  if (status === 408 || status >= 500) return failed(failure("server_error"), true);
  return failed(
    failure("request_rejected", " and rejected the request. Compare the rendered request with one that works"),
    false,
  );
}

/** Gemini names its wait in the body. */
function delayIn(body: string): number | null {
  const seconds = /"retryDelay"\s*:\s*"(\d{1,9}(?:\.\d{1,9})?)s"/.exec(body)?.[1];
  return seconds ? Math.ceil(Number(seconds) * 1000) : null;
}

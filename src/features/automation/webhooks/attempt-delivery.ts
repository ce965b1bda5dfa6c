import type { Delivery } from "../../../core/contracts/automation.ts";
import type { Failure } from "../../../core/contracts/common.ts";
import { AppError } from "../../../core/errors.ts";
import { retryAfterMs } from "../../../core/response/retry-after.ts";
import { auditEntry } from "../../../platform/audit.ts";
import { database } from "../../../platform/db/database.ts";
import type { Env } from "../../../platform/env.ts";
import { guardedFetch } from "../../../platform/outbound/index.ts";
import type { Actor, Scope } from "../../../platform/scope.ts";
import { readSecrets } from "../../../platform/secrets/index.ts";
import { type WebhookRow, webhookRows } from "../queries.ts";
import { standardHeaders } from "../standard-webhooks.ts";
import { retryWaitMs } from "./backoff.ts";
import type { DeliveryLog, PendingDelivery } from "./delivery-log.ts";

const TIMEOUT_SECONDS = 15;
const GONE = 410;
const PLUMBLINE: Actor = { type: "operator", id: "plumbline", name: "Plumbline", role: "admin" };

interface Outcome {
  status: number | null;
  error: Failure | null;
  requestedWaitMs: number | null;
}

/** Sends a delivery once, and records what happened and when to try again. */
export async function attemptDelivery(
  env: Env,
  scope: Scope,
  log: DeliveryLog,
  webhook: WebhookRow,
  { delivery, failures }: PendingDelivery,
): Promise<void> {
  const started = Date.now();
  const { status, error, requestedWaitMs } = await post(env, scope, delivery).catch(unanswered);
  const attempt = {
    at: new Date(started).toISOString(),
    response_status: status,
    error,
    latency_ms: Date.now() - started,
  };
  if (status === GONE) await switchOff(env, scope, webhook);
  // Whoever sent a test is watching, and wants its result now.
  const isRetried = error && status !== GONE && delivery.event_type !== "webhook.test";
  const wait = isRetried ? retryWaitMs(failures + 1, requestedWaitMs) : null;
  log.record(delivery, attempt, wait === null ? null : Date.now() + wait);
}

async function post(env: Env, scope: Scope, { webhook_id, message_id, payload }: Delivery): Promise<Outcome> {
  const { url = "", secret } = await readSecrets(env, scope, webhook_id);
  const signature = secret ? await standardHeaders(secret, message_id, payload) : {};
  const { ok, status, headers, body } = await guardedFetch(env)(url, {
    method: "POST",
    headers: { "content-type": "application/json", "user-agent": "Plumbline", ...signature },
    body: payload,
    signal: AbortSignal.timeout(TIMEOUT_SECONDS * 1000),
  });
  // The reply is not kept: it may repeat the address, which is a secret.
  await body?.cancel();
  return { status, error: ok ? null : refusal(status), requestedWaitMs: retryAfterMs(headers, Date.now()) };
}

function refusal(status: number): Failure {
  const answered = `The receiver answered HTTP ${status}`;
  if (status === GONE) return { code: "webhook_gone", message: `${answered}, so the webhook was switched off.` };
  if (status >= 400) return { code: "webhook_refused", message: `${answered}. Only 2xx counts as delivered.` };
  return { code: "webhook_redirected", message: `${answered}. Redirects are not followed: give its final address.` };
}

function unanswered(cause: unknown): Outcome {
  const failed = (code: string, message: string): Outcome => ({
    status: null,
    error: { code, message },
    requestedWaitMs: null,
  });
  if (cause instanceof AppError) return failed(cause.code, cause.message);
  if (cause instanceof Error && cause.name === "TimeoutError") {
    return failed("webhook_timeout", `The receiver did not answer within ${TIMEOUT_SECONDS} s.`);
  }
  return failed("webhook_unreachable", "The receiver could not be reached. Check its address and that it is running.");
}

async function switchOff(env: Env, scope: Scope, { id, name }: WebhookRow): Promise<void> {
  const db = database(env);
  await db.batch([
    webhookRows.update(db, scope, id, { enabled: false }),
    auditEntry(db, scope, PLUMBLINE, { action: "webhook.disabled", target: { id, name }, details: { status: GONE } }),
  ]);
}

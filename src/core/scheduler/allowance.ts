import type { Failure } from "../contracts/common.ts";

/** The run's share of its organization's quotas, leased in blocks so that a call costs no round trip. */
export interface Allowance {
  open: number;
  calls: number;
  refusal: Failure | null;
  asked: Lease | null;
  renewAt: number;
  /** After a short grant, asking again at once would only get the same. */
  askAfter: number;
  /** Requests in a row that got no reply. */
  unanswered: number;
}

export interface Lease {
  open: number;
  calls: number;
}

/** `null` when the quota object could not be reached. */
export type LeaseReply = Lease | { refusal: Failure } | null;

const BLOCK = 1_000;
const RENEW_MS = 15_000;
const ASK_AGAIN_MS = 1_000;
const MOST_UNANSWERED = 60;
const UNREACHABLE: Failure = {
  code: "internal_error",
  message: "Plumbline could not check the organization's quotas for a minute. No result is lost: resume the run.",
};

export function newAllowance(): Allowance {
  return { open: 0, calls: 0, refusal: null, asked: null, renewAt: 0, askAfter: 0, unanswered: 0 };
}

/** When to ask next, for a run that has `wanted` calls ready to make. */
export function nextLeaseAt(allowance: Allowance, wanted: number): number {
  if (allowance.asked) return Number.POSITIVE_INFINITY;
  return allowance.calls < Math.min(wanted, BLOCK / 2) ? allowance.askAfter : allowance.renewAt;
}

export function askForLease(allowance: Allowance, open: number, wanted: number): Lease {
  // Twice what is ready, since an answer tends to bring another call: a turn, a retry or a judge.
  allowance.asked = { open, calls: Math.max(0, Math.min(BLOCK, 2 * wanted) - allowance.calls) };
  return allowance.asked;
}

export function noteLease(allowance: Allowance, reply: LeaseReply, now: number): void {
  const { asked } = allowance;
  const granted = reply && "open" in reply ? reply : null;
  allowance.asked = null;
  allowance.refusal = reply && "refusal" in reply ? reply.refusal : null;
  allowance.unanswered = reply ? 0 : allowance.unanswered + 1;
  if (allowance.unanswered >= MOST_UNANSWERED) allowance.refusal = UNREACHABLE;
  allowance.open = granted?.open ?? allowance.open;
  allowance.calls += granted?.calls ?? 0;
  const inFull = granted && asked && granted.open >= asked.open && granted.calls >= asked.calls;
  allowance.askAfter = inFull ? 0 : now + ASK_AGAIN_MS;
  allowance.renewAt = now + (inFull ? RENEW_MS : ASK_AGAIN_MS);
}

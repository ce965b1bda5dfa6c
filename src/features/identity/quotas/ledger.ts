import type { Failure } from "../../../core/contracts/common.ts";
import type { QuotaReport, Quotas } from "../../../core/contracts/identity.ts";

/** A lease that is not renewed lapses, so a run that died gives its share back. */
const LEASE_MS = 120_000;

export interface LeaseRequest {
  holder: string;
  /** Calls that the holder wants open at once. */
  open: number;
  /** Calls to draw from today's allowance. */
  calls: number;
}

export type Lease =
  | { granted: true; open: number; calls: number /** In milliseconds since 1970. */; expires_at: number }
  | { granted: false; failure: Failure };

/** What one organization has in use. */
export interface Ledger {
  /** The UTC date that `calls` counts. */
  day: string;
  calls: number;
  storedBytes: number;
  leases: { holder: string; open: number; day: string; expiresAt: number }[];
}

export function ledgerAt(stored: Ledger | undefined, now: number): Ledger {
  const day = new Date(now).toISOString().slice(0, 10);
  return {
    day,
    calls: stored?.day === day ? stored.calls : 0,
    storedBytes: stored?.storedBytes ?? 0,
    leases: stored?.leases.filter((lease) => lease.expiresAt > now) ?? [],
  };
}

export function usageOf(ledger: Ledger): QuotaReport["usage"] {
  const open = ledger.leases.reduce((sum, lease) => sum + lease.open, 0);
  return { open_calls: open, calls_today: ledger.calls, stored_bytes: ledger.storedBytes };
}

export function grantLease(ledger: Ledger, limits: Quotas, request: LeaseRequest, now: number): Lease {
  const failure = storageFailure(ledger, limits) ?? callsFailure(ledger, limits, Math.min(request.calls, 1));
  if (failure) return { granted: false, failure };
  ledger.leases = ledger.leases.filter((lease) => lease.holder !== request.holder);
  const open = Math.max(0, Math.min(request.open, limits.open_calls - usageOf(ledger).open_calls));
  const calls = Math.max(0, Math.min(request.calls, limits.calls_per_day - ledger.calls));
  const expiresAt = now + LEASE_MS;
  ledger.calls += calls;
  ledger.leases.push({ holder: request.holder, open, day: ledger.day, expiresAt });
  return { granted: true, open, calls, expires_at: expiresAt };
}

/** Only a holder with a lease from today gets calls back, so releasing twice gives nothing twice. */
export function endLease(ledger: Ledger, holder: string, unusedCalls: number): void {
  const drewToday = ledger.leases.some((lease) => lease.holder === holder && lease.day === ledger.day);
  if (drewToday) ledger.calls = Math.max(0, ledger.calls - unusedCalls);
  ledger.leases = ledger.leases.filter((lease) => lease.holder !== holder);
}

export function callsFailure(ledger: Ledger, limits: Quotas, calls: number): Failure | null {
  if (calls === 0 || ledger.calls + calls <= limits.calls_per_day) return null;
  const quota = limits.calls_per_day.toLocaleString("en");
  const message = `The organization has used its quota of ${quota} calls a day. It starts anew at midnight UTC; the server's operator can raise it.`;
  return { code: "call_quota_exceeded", message };
}

export function storageFailure(ledger: Ledger, limits: Quotas): Failure | null {
  if (ledger.storedBytes <= limits.stored_bytes) return null;
  const quota = limits.stored_bytes.toLocaleString("en");
  const message = `The organization is over its storage quota of ${quota} bytes. Delete runs, datasets or traces, or ask the server's operator to raise it.`;
  return { code: "storage_quota_exceeded", message };
}

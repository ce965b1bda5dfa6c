import type { Failure } from "../../../core/contracts/common.ts";
import { AppError } from "../../../core/errors.ts";
import type { Env } from "../../../platform/env.ts";
import type { OrganizationScope, Scope } from "../../../platform/scope.ts";
import type { Lease, LeaseRequest } from "./ledger.ts";
import type { QuotaObject } from "./quota-object.ts";

const DAY_SECONDS = 86_400;
/** Counts the requests that belong to no organization. */
const UNATTACHED: OrganizationScope = { organizationId: "unattached" };

export function quotasOf(env: Env, scope: OrganizationScope): DurableObjectStub<QuotaObject> {
  return env.QUOTAS.getByName(scope.organizationId);
}

/** A holder has one lease, and renews it by asking again. `open` and `calls` may be granted short. */
export async function leaseCalls(env: Env, scope: Scope, request: LeaseRequest): Promise<Lease> {
  return quotasOf(env, scope).lease(request);
}

export async function releaseCalls(env: Env, scope: Scope, holder: string, unusedCalls: number): Promise<void> {
  await quotasOf(env, scope).release(holder, unusedCalls);
}

/** For calls made outside a run. Throws when today's allowance does not cover them. */
export async function spendCalls(env: Env, scope: Scope, calls: number): Promise<void> {
  const failure = await quotasOf(env, scope).spend(calls);
  if (!failure) return;
  const retryAfterSeconds = DAY_SECONDS - (Math.floor(Date.now() / 1000) % DAY_SECONDS);
  throw new AppError("rate_limited", failure.code, failure.message, { retryAfterSeconds });
}

/** Sets all that `holder` stores; 0 forgets it. Growth past the quota is recorded too, and returns a failure. */
export async function recordStoredBytes(
  env: Env,
  scope: Scope,
  holder: string,
  totalBytes: number,
): Promise<Failure | null> {
  return quotasOf(env, scope).recordBytes(scope.projectId, holder, totalBytes);
}

export async function admitRequest(env: Env, scope: OrganizationScope | null, caller: string): Promise<void> {
  // A command's own store has nobody to protect from it.
  if (env.EMBEDDED_ID) return;
  const retryAfterSeconds = await quotasOf(env, scope ?? UNATTACHED).admit(caller);
  if (retryAfterSeconds === 0) return;
  const message = `Too many API requests in one minute. Try again in ${retryAfterSeconds} s.`;
  throw new AppError("rate_limited", "rate_limited", message, { retryAfterSeconds });
}

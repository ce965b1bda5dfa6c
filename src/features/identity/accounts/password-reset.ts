import type { Link } from "../../../core/contracts/operator.ts";
import { database } from "../../../platform/db/database.ts";
import type { Env } from "../../../platform/env.ts";
import { publicOrigin } from "../../../platform/http/origin.ts";
import { log } from "../../../platform/log.ts";
import { guardedFetch } from "../../../platform/outbound/index.ts";
import { randomToken } from "../../../platform/secrets/tokens.ts";
import { hoursFromNow } from "../expiry.ts";
import { findUserByEmail } from "./queries.ts";
import { authFor } from "./session.ts";

const MAIL_TIMEOUT_MS = 20_000;

/** Null if nobody has this address. */
export async function createResetLink(env: Env, request: Request, email: string): Promise<Link | null> {
  const user = await findUserByEmail(database(env), email);
  if (!user) return null;
  const token = randomToken();
  const expires_at = hoursFromNow(1);
  const { internalAdapter } = await (await authFor(env, request)).$context;
  await internalAdapter.createVerificationValue({
    identifier: `reset-password:${token}`,
    value: user.id,
    expiresAt: new Date(expires_at),
  });
  return { url: `${publicOrigin(env, request)}/reset-password#token=${token}`, expires_at };
}

export async function mailResetLink(env: Env & { MAIL_URL: string }, request: Request, email: string): Promise<void> {
  const link = await createResetLink(env, request, email);
  if (!link) return;
  const text = `Choose a new password for Plumbline here, within the hour:\n\n${link.url}\n\nIf you did not ask for this, ignore it. Your password stays as it is.\n`;
  const reply = await guardedFetch(env)(env.MAIL_URL, {
    method: "POST",
    headers: {
      "content-type": "application/json",
      ...(env.MAIL_TOKEN && { authorization: `Bearer ${env.MAIL_TOKEN}` }),
    },
    body: JSON.stringify({ from: env.MAIL_FROM, to: email, subject: "Reset your Plumbline password", text }),
    signal: AbortSignal.timeout(MAIL_TIMEOUT_MS),
  });
  await reply.body?.cancel();
  if (!reply.ok) log("error", "mail_refused", { status: reply.status });
}

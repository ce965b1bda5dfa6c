import { AppError } from "../../../core/errors.ts";
import { database } from "../../../platform/db/database.ts";
import type { Env } from "../../../platform/env.ts";
import { hashToken } from "../../../platform/secrets/tokens.ts";
import { clientAddress } from "../client-address.ts";
import { countAttempts, uncountAttempts } from "./queries.ts";

const WINDOW_MS = 15 * 60_000;
/** The tightest limit is on the pair, so that a stranger's guesses do not lock an account's owner out. */
const MOST = { pair: 10, address: 200, account: 100 };

interface Attempt {
  purpose: "password" | "sign-up" | "reset" | "provider";
  /** The email address or user that the attempt is aimed at. */
  account?: string;
}

/** Returns a way to take the attempt back. It is counted first, so that parallel guesses cannot outrun the limit. */
export async function countAttempt(
  env: Env,
  request: Request,
  { purpose, account }: Attempt,
): Promise<() => Promise<void>> {
  const db = database(env);
  const address = clientAddress(request);
  const keyOf = (...parts: string[]): string => hashToken([purpose, ...parts].join(" "));
  const own = new Map([[keyOf(address), MOST.address]]);
  if (account) own.set(keyOf(address, account), MOST.pair);
  // An address that is already refused adds nothing to the account's count.
  const stages = account ? [own, new Map([[keyOf("any", account), MOST.account]])] : [own];
  for (const limits of stages) {
    const counted = await countAttempts(db, [...limits.keys()], Date.now() + WINDOW_MS);
    const exceeded = counted.filter(({ key, count }) => count > (limits.get(key) ?? 0));
    if (exceeded.length > 0) throw tooManyAttempts(Math.max(...exceeded.map(({ resetsAt }) => resetsAt)));
  }
  return () =>
    uncountAttempts(
      db,
      stages.flatMap((limits) => [...limits.keys()]),
    );
}

function tooManyAttempts(resetsAt: number): AppError {
  const retryAfterSeconds = Math.max(1, Math.ceil((resetsAt - Date.now()) / 1000));
  const message = `Too many attempts. Try again in ${Math.ceil(retryAfterSeconds / 60)} min.`;
  return new AppError("rate_limited", "too_many_attempts", message, { retryAfterSeconds });
}

import { AppError } from "../../core/errors.ts";

/** What Cloudflare's documentation of D1 says to retry, or to wait out. */
const PASSING_D1_FAULT =
  /Network connection lost|reset because its code was updated|object to be reset|transient issue on remote node|D1 DB is overloaded/i;

/** A 503 for a fault of the platform that asking again is likely to get past. Libraries wrap it as their `cause`. */
export function asPassingFault(error: unknown): AppError | null {
  if (!(error instanceof Error)) return null;
  const { retryable, overloaded, cause } = error as Error & { retryable?: boolean; overloaded?: boolean };
  // A wrapper's own message may quote a user's text.
  if (!retryable && !overloaded && (cause || !PASSING_D1_FAULT.test(error.message))) return asPassingFault(cause);
  const message = "Plumbline's storage did not answer just now. Try again.";
  return new AppError("unavailable", "temporarily_unavailable", message, { retryAfterSeconds: 1 });
}

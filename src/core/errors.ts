export type ErrorKind =
  | "invalid"
  | "unauthenticated"
  | "forbidden"
  | "not_found"
  | "conflict"
  | "stale"
  | "too_large"
  | "rate_limited"
  | "unavailable";

/** One thing wrong with an input, and where: `evaluators[0].threshold`. */
export interface Issue {
  path: string;
  message: string;
}

export interface ErrorDetails {
  issues?: Issue[];
  retryAfterSeconds?: number;
}

/** A refusal that the user can act on. `code` is stable; `message` names the place and the fix. */
export class AppError extends Error {
  readonly kind: ErrorKind;
  readonly code: string;
  readonly details: ErrorDetails;

  constructor(kind: ErrorKind, code: string, message: string, details: ErrorDetails = {}) {
    super(message);
    this.name = "AppError";
    this.kind = kind;
    this.code = code;
    this.details = details;
  }
}

export function invalid(code: string, message: string): AppError {
  return new AppError("invalid", code, message);
}

export function conflict(code: string, message: string): AppError {
  return new AppError("conflict", code, message);
}

export function tooLarge(code: string, message: string): AppError {
  return new AppError("too_large", code, message);
}

/** Also the answer for another tenant's id, so that nobody learns which ids exist. */
export function notFound(thing: string): AppError {
  return new AppError("not_found", "not_found", `There is no such ${thing}.`);
}

/** For `catch`: a refusal gives `null`, and anything else is thrown on. */
export function unlessRefused(error: unknown): null {
  if (error instanceof AppError) return null;
  throw error;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

import type { Failure } from "../contracts/common.ts";
import { AppError } from "../errors.ts";

/** Runs `action`; a refusal that it throws gains the place in the input that caused it. */
export function at<Result>(place: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    if (error instanceof AppError) throw refusalAt(place, error.code, error.message);
    throw error;
  }
}

/** For the check of one key of a larger input: the places that a refusal names gain that key. */
export async function under<Result>(key: string, check: Promise<Result>): Promise<Result> {
  try {
    return await check;
  } catch (error) {
    throw movedUnder(key, error);
  }
}

/** `under`, for a check that does not wait. */
export function within<Result>(key: string, check: () => Result): Result {
  try {
    return check();
  } catch (error) {
    throw movedUnder(key, error);
  }
}

function movedUnder(key: string, error: unknown): unknown {
  const [issue] = error instanceof AppError ? (error.details.issues ?? []) : [];
  return issue ? refusalAt(placeWithin(key, issue.path), (error as AppError).code, issue.message) : error;
}

export function refusalAt(place: string, code: string, message: string): AppError {
  return new AppError("invalid", code, `${place}: ${message}`, { issues: [{ path: place, message }] });
}

/** A refusal as data. Anything else is a bug, and is thrown on. */
export function failureOf(error: unknown): Failure {
  if (error instanceof AppError) return { code: error.code, message: error.message };
  throw error;
}

export function placeWithin(parent: string, path: string): string {
  return parent && path && !path.startsWith("[") ? `${parent}.${path}` : parent + path;
}

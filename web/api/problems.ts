import { ApiError } from "../../src/client/client.ts";
import type { Problem } from "../../src/core/contracts/common.ts";
import { AppError, type Issue } from "../../src/core/errors.ts";

export function problemOf(error: unknown): Problem | undefined {
  return error instanceof ApiError ? error.problem : undefined;
}

/** What is wrong and where, whether the server said so or the core's own checks did, here in the browser. */
export function issuesOf(error: unknown): Issue[] {
  return (error instanceof AppError ? error.details.issues : problemOf(error)?.issues) ?? [];
}

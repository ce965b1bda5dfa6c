import type { BatchItem } from "drizzle-orm/batch";
import { type DrizzleD1Database, drizzle } from "drizzle-orm/d1";
import type { Env } from "../env.ts";

export type Database = DrizzleD1Database;
export type Statement = BatchItem<"sqlite">;

/** D1 has no interactive transactions: write related rows with `batch`. */
export function database(env: Env): Database {
  return drizzle(env.DB);
}

export function isUniqueViolation(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  // Drizzle's own message quotes the bound values, which may say anything; D1's is the innermost.
  return error.cause instanceof Error ? isUniqueViolation(error.cause) : error.message.includes("UNIQUE constraint");
}

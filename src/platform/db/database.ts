import type { BatchItem } from "drizzle-orm/batch";
import { type DrizzleD1Database, drizzle } from "drizzle-orm/d1";
import type { Env } from "../env.ts";

export type Database = DrizzleD1Database;
export type Statement = BatchItem<"sqlite">;

/** D1 has no interactive transactions: write related rows with `batch`. */
export function database(env: Env): Database {
  return drizzle(env.DB);
}

/** One batch, or nothing for no statements. */
export async function writeAll(env: Env, [first, ...rest]: Statement[]): Promise<void> {
  if (first) await database(env).batch([first, ...rest]);
}

export function isUniqueViolation(error: unknown): boolean {
  return violates(error, "UNIQUE");
}

export function violates(error: unknown, constraint: "UNIQUE" | "NOT NULL"): boolean {
  if (!(error instanceof Error)) return false;
  // Drizzle's own message quotes the bound values, which may say anything; D1's is the innermost.
  if (error.cause instanceof Error) return violates(error.cause, constraint);
  return error.message.includes(`${constraint} constraint`);
}

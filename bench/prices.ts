import type { Usage } from "../src/testing/strict/usage.ts";

export type Meter = keyof Usage["totals"] | "awakeSeconds";

/** Cloudflare's paid plan's marginal prices, in USD for a million. */
export const PRICES: Partial<Record<Meter, number>> = {
  rowsWritten: 1,
  rowsRead: 0.001,
  objectRequests: 0.15,
  awakeSeconds: 1.6,
  queueOperations: 0.4,
  r2Writes: 4.5,
  r2Reads: 0.36,
  workerRequests: 0.3,
};

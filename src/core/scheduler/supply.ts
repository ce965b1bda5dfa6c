import type { Failure } from "../contracts/common.ts";

/** Where work comes from: chunks are admitted in order through the queue, and their rows loaded a page at a time. */
export interface Supply {
  chunks: number;
  admitted: number;
  /** Rows up to this id have been looked at. */
  cursor: number;
  mayHaveRows: boolean;
  /** How often the next chunk has been asked for, and when that is given up as lost. */
  asks: number;
  askAgainAt: number;
}

/** Results in memory, whatever the size of the run. It is enough to ride out the queue's delay. */
export const WINDOW = 1_500;
export const PAGE = 500;

const FIRST_PATIENCE_MS = 4_000;
const LONGEST_PATIENCE_MS = 60_000;
const MAX_ASKS = 15;

export const QUEUE_SILENT: Failure = {
  code: "cases_unavailable",
  message: "The run's next cases did not arrive in over ten minutes. Resume it to ask for them again.",
};

export function newSupply(chunks: number, admitted: number): Supply {
  return { chunks, admitted, cursor: -1, mayHaveRows: true, asks: 0, askAgainAt: 0 };
}

export function hasMore(supply: Supply): boolean {
  return supply.mayHaveRows || supply.admitted < supply.chunks;
}

export function lacksChunk(supply: Supply): boolean {
  return !supply.mayHaveRows && supply.admitted < supply.chunks;
}

/** A queue message is only a hint, so one that brings nothing is sent again. False once that is hopeless. */
export function noteAsk(supply: Supply, now: number): boolean {
  supply.askAgainAt = now + Math.min(LONGEST_PATIENCE_MS, FIRST_PATIENCE_MS * 2 ** supply.asks);
  supply.asks += 1;
  return supply.asks <= MAX_ASKS;
}

export function noteAdmitted(supply: Supply, admitted: number): void {
  Object.assign(supply, { admitted, mayHaveRows: true, asks: 0, askAgainAt: 0 });
}

import { LIMITS } from "../../../../core/limits.ts";
import type { Lane, Outcome } from "./work.ts";

/** The text that a result's next task carries to its Caller, in characters. */
export interface Size {
  case: number;
  reply: number;
}

/** How much text is in flight. While that is much, no further task starts. */
export interface Bulk {
  inFlight: number;
  /** Follows the latest replies: up at once, and down by halves. */
  expectedReply: number;
}

/** A text is copied several times on its way, and the run and its Callers may share 128 MB. */
export const CHARACTERS_IN_FLIGHT = 16_000_000;

export function newBulk(): Bulk {
  return { inFlight: 0, expectedReply: 0 };
}

export function admitsMore(bulk: Bulk): boolean {
  return bulk.inFlight + bulk.expectedReply < CHARACTERS_IN_FLIGHT || bulk.inFlight === 0;
}

/** Returns the task's weight, to be handed back when it ends. */
export function noteCarried(bulk: Bulk, size: Size, lane: Lane): number {
  const weight = size.case + size.reply + (lane === "endpoint" ? bulk.expectedReply : 0);
  bulk.inFlight += weight;
  return weight;
}

export function noteReturned(bulk: Bulk, weight: number, outcome: Outcome): void {
  bulk.inFlight -= weight;
  bulk.expectedReply = Math.max(replySeen(outcome), Math.floor(bulk.expectedReply / 2));
}

function replySeen(outcome: Outcome): number {
  // A Caller that went away may have run out of memory, and would again if given the same tasks together.
  if (outcome.kind === "lost") return LIMITS.responseBytes;
  return outcome.kind === "answered" ? outcome.replyLength : 0;
}

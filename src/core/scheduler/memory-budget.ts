import { LIMITS } from "../limits.ts";
import type { Lane } from "./lane.ts";
import type { State } from "./state.ts";
import type { Outcome } from "./step.ts";

/** A text is copied several times on its way, and the scheduler's object and its Callers may share 128 MB. */
export const CHARACTERS_IN_FLIGHT = 16_000_000;

/** While much text is in flight, no further step starts. */
export function admitsMore<Data>({ charactersInFlight }: State<Data>, lane: Lane<Data>): boolean {
  return charactersInFlight + lane.expectedReply < CHARACTERS_IN_FLIGHT || charactersInFlight === 0;
}

/** Returns the step's weight, to be handed back when it ends. */
export function noteCarried<Data>(state: State<Data>, lane: Lane<Data>, id: number): number {
  const weight = (state.sizes.get(id) ?? 0) + lane.expectedReply;
  state.charactersInFlight += weight;
  return weight;
}

export function noteReturned<Data>(state: State<Data>, lane: Lane<Data>, weight: number, outcome: Outcome<Data>): void {
  state.charactersInFlight -= weight;
  lane.expectedReply = Math.max(replySeen(outcome), Math.floor(lane.expectedReply / 2));
}

function replySeen<Data>(outcome: Outcome<Data>): number {
  // A Caller that went away may have run out of memory, and would again if given the same steps together.
  if (outcome.kind === "lost") return LIMITS.responseBytes;
  return (outcome.kind === "advanced" && outcome.received) || 0;
}

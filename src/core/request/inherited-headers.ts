import { placeholdersIn } from "./placeholders.ts";
import type { StepPhase } from "./steps.ts";

/** Whether a header of the connector is also sent with the steps of a phase. */
export function isInherited({ name, value }: { name: string; value: string }, phase: StepPhase): boolean {
  // Those describe the main request's body and reply, or tell it from all others.
  if (phase === "login" || /^(?:content-type|accept|idempotency-key)$/i.test(name)) return false;
  return phase === "close" || !placeholdersIn(value).some(({ kind }) => kind === "open");
}

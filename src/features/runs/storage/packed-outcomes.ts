import type { CaseOutcome } from "../../../core/contracts/verdict.ts";
import { type AttemptCells, withAttempts } from "./attempt-pages.ts";

// Outcomes cross RPC as JSON of lists, which is several times faster than copying their many small objects.

type CaseCells = [
  id: string,
  contentHash: string,
  input: string,
  critical: boolean,
  tags: string[],
  own: CaseOutcome["own"] | null,
  identity: CaseOutcome["identity"] | null,
];

/** `outcomes` are without their attempts, which are passed on unread. */
export function packOutcomes(outcomes: CaseOutcome[], attemptPage: string): string {
  const cases = outcomes.map(({ case_id, content_hash, input, critical, tags, own, identity }): CaseCells => {
    return [case_id, content_hash, input, critical, tags, own, identity];
  });
  return `[${JSON.stringify(cases)},${attemptPage}]`;
}

/** `first` is the position of the first. */
export function unpackOutcomes(packed: string, first: number): CaseOutcome[] {
  const [cases, attempts]: [CaseCells[], AttemptCells[]] = JSON.parse(packed);
  const outcomes = cases.map(([case_id, content_hash, input, critical, tags, own, identity]) => {
    const outcome: CaseOutcome = { case_id, content_hash, input, critical, tags, attempts: [] };
    if (own) outcome.own = own;
    if (identity) outcome.identity = identity;
    return outcome;
  });
  return withAttempts(outcomes, first, attempts);
}

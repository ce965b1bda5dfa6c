import type { ResultStatus } from "../../../core/contracts/score.ts";
import type { AttemptOutcome, CaseOutcome } from "../../../core/contracts/verdict.ts";
import type { KeptScores } from "../model/records.ts";

// Outcomes as lists of cells. SQLite writes an attempt's as JSON, which then crosses RPC unread: each cell that the
// runtime hands over, and each small object that it copies, costs more than parsing them all.

type Amount = number | null;
type AttemptCells = [
  scores: KeptScores,
  position: number,
  id: number,
  extra: number,
  hasError: number,
  status: ResultStatus,
  latency: Amount,
  tokens: Amount,
  cost: Amount,
  judgeCost: Amount,
];
type CaseCells = [
  id: string,
  contentHash: string,
  input: string,
  critical: boolean,
  tags: string[],
  own: CaseOutcome["own"] | null,
  identity: CaseOutcome["identity"] | null,
];

/** SQL for a result's cells. */
export const ATTEMPT_CELLS = `concat('[', scores, ',', substr(json_array(position, id, extra, error IS NOT NULL, status,
  latency_ms, tokens, cost_usd, judge_cost_usd), 2))`;

/** Longer cells lose their reasons and details before they are sent, so that a page stays small. */
const LONGEST_SENT_WHOLE = 1_000;

/** `first` is the position of the first outcome. */
export function addAttempt(outcomes: CaseOutcome[], first: number, cells: AttemptCells): void {
  const [scores, position, id, extra, hasError, status, latency_ms, tokens, cost_usd, judge_cost_usd] = cells;
  outcomes[position - first]?.attempts.push({
    id,
    extra: extra === 1,
    endpoint_error: hasError === 1,
    status,
    latency_ms,
    cost_usd,
    judge_cost_usd,
    tokens,
    scores: toMarks(scores),
  });
}

/** `outcomes` are without their attempts, which `attempts` has as `ATTEMPT_CELLS` gave them. */
export function packOutcomes(outcomes: CaseOutcome[], attempts: Iterable<string>): string {
  const cases = outcomes.map(({ case_id, content_hash, input, critical, tags, own, identity }): CaseCells => {
    return [case_id, content_hash, input, critical, tags, own, identity];
  });
  const texts = Array.from(attempts, (text) => {
    if (text.length <= LONGEST_SENT_WHOLE) return text;
    const [scores, ...rest]: AttemptCells = JSON.parse(text);
    return JSON.stringify([toMarks(scores), ...rest]);
  });
  return `[${JSON.stringify(cases)},[${texts.join()}]]`;
}

export function unpackOutcomes(packed: string, first: number): CaseOutcome[] {
  const [cases, attempts]: [CaseCells[], AttemptCells[]] = JSON.parse(packed);
  const outcomes = cases.map(([case_id, content_hash, input, critical, tags, own, identity]) => {
    const outcome: CaseOutcome = { case_id, content_hash, input, critical, tags, attempts: [] };
    if (own) outcome.own = own;
    if (identity) outcome.identity = identity;
    return outcome;
  });
  for (const cells of attempts) addAttempt(outcomes, first, cells);
  return outcomes;
}

/** In place. */
function toMarks(kept: KeptScores): AttemptOutcome["scores"] {
  const scores: AttemptOutcome["scores"] = kept;
  for (const evaluator in scores) {
    const { status, value, review } = kept[evaluator] as KeptScores[string];
    scores[evaluator] = review ? { status, value, review } : { status, value };
  }
  return scores;
}

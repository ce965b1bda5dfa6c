import type { ResultStatus } from "../../../core/contracts/score.ts";
import type { AttemptOutcome, CaseOutcome } from "../../../core/contracts/verdict.ts";
import { leading } from "../../../core/text.ts";
import { caseIdentifier } from "../../../core/verdict/checks/case-identity.ts";
import { ownCheckKeys } from "../../../core/verdict/checks/own-check-keys.ts";
import type { KeptScores } from "../model/records.ts";
import type { Tables } from "./tables.ts";

type Amount = number | null;
type AttemptCells = [
  scores: KeptScores,
  [position: number, id: number, extra: number, hasError: number, ResultStatus, Amount, Amount, Amount, Amount],
];

export interface OutcomeQuery {
  /** Left out, all. */
  caseIds?: string[];
  /** Which cases get an `identity`, which takes reading and hashing them. */
  identify?: boolean | ((outcome: CaseOutcome) => boolean);
  /** Leaves out the keys of cases' own checks, which only a baseline or a comparison needs. */
  withoutOwn?: boolean;
}

export interface OutcomePage {
  outcomes: CaseOutcome[];
  /** The position to go on from, if there may be more. */
  next: number | null;
}

const RESULTS_PER_PAGE = 2_000;
const INPUT_LENGTH = 200;
// A row comes as one JSON text, since each cell that the runtime hands over costs more than parsing them all.
const ATTEMPTS = `SELECT concat('[', scores, ',', json_array(position, id, extra, error IS NOT NULL, status,
  latency_ms, tokens, cost_usd, judge_cost_usd), ']') FROM results WHERE status != 'pending'`;

export function outcomesFrom(
  source: Tables,
  from: number,
  identify: OutcomeQuery["identify"],
  withoutOwn = false,
): OutcomePage {
  const { count } = source.cases;
  const to = Math.min(count, from + Math.ceil(RESULTS_PER_PAGE / source.plan.repeats));
  return { outcomes: reader(source, identify, withoutOwn)(from, to), next: to < count ? to : null };
}

/** In the dataset's order. No cursor stays open between cases, so the reader may await and write. */
export function* storedOutcomes(
  source: Tables,
  { caseIds, identify, withoutOwn = false }: OutcomeQuery = {},
): Generator<CaseOutcome> {
  if (caseIds) {
    const read = reader(source, identify, withoutOwn);
    for (const position of source.cases.positionsOf(caseIds).values()) yield* read(position, position + 1);
    return;
  }
  for (let from: number | null = 0; from !== null; ) {
    const page = outcomesFrom(source, from, identify, withoutOwn);
    yield* page.outcomes;
    from = page.next;
  }
}

function reader(
  { sql, plan, cases }: Tables,
  identify: OutcomeQuery["identify"],
  withoutOwn: boolean,
): (from: number, to: number) => CaseOutcome[] {
  const identityOf = identify && caseIdentifier(plan.connector.definition, plan.evaluators);
  return (from, to) => {
    const outcomes = Array.from({ length: to - from }, (_, offset) => {
      const position = from + offset;
      const { id: case_id, contentHash: content_hash, input: start, critical, tags } = cases.head(position);
      const input = leading(start, INPUT_LENGTH);
      const outcome: CaseOutcome = { case_id, content_hash, input, critical, tags, attempts: [] };
      const item = plan.checks && !withoutOwn ? cases.at(position) : null;
      if (item) outcome.own = ownCheckKeys(plan, item);
      if (identityOf && (identify === true || identify(outcome)))
        outcome.identity = identityOf(item ?? cases.at(position));
      return outcome;
    });
    const queries = [
      [`${ATTEMPTS} AND id >= ? AND id < ? AND extra = 0`, from * plan.repeats, to * plan.repeats],
      [`${ATTEMPTS} AND extra = 1 AND position >= ? AND position < ? ORDER BY position, id`, from, to],
    ] as const;
    for (const [query, low, high] of queries) {
      for (const row of rowsOf<AttemptCells>(sql, query, low, high))
        outcomes[row[1][0] - from]?.attempts.push(attemptOf(row));
    }
    return outcomes;
  };
}

function* rowsOf<Cells>(sql: SqlStorage, query: string, low: number, high: number): Generator<Cells> {
  for (const [text] of sql.exec(query, low, high).raw<[string]>()) yield JSON.parse(text);
}

function attemptOf([kept, cells]: AttemptCells): AttemptOutcome {
  const [, id, extra, hasError, status, latency_ms, tokens, cost_usd, judge_cost_usd] = cells;
  const scores: AttemptOutcome["scores"] = kept;
  for (const evaluator in scores) {
    const { status, value, review } = kept[evaluator] as KeptScores[string];
    scores[evaluator] = review ? { status, value, review } : { status, value };
  }
  const endpoint_error = hasError === 1;
  return { id, extra: extra === 1, endpoint_error, status, latency_ms, cost_usd, judge_cost_usd, tokens, scores };
}

import type { Case } from "../../../core/contracts/case.ts";
import type { ResultStatus } from "../../../core/contracts/score.ts";
import type { AttemptOutcome, CaseOutcome } from "../../../core/contracts/verdict.ts";
import { caseIdentifier } from "../../../core/verdict/checks/case-identity.ts";
import { ownCheckKeys } from "../../../core/verdict/checks/own-check-keys.ts";
import type { CaseRecord, KeptScores } from "../model/records.ts";
import type { Plan } from "../plan.ts";

type CaseCells = [position: number, id: string, hash: string, critical: number, input: string, tags: string[]];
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

interface Source {
  sql: SqlStorage;
  plan: Plan;
}

const RESULTS_PER_PAGE = 2_000;
// A row comes as one JSON text, since each cell that the runtime hands over costs more than parsing them all.
const CASES =
  "SELECT json_array(position, case_id, content_hash, critical, substr(input, 1, 200), json(tags)) FROM cases";
const ATTEMPTS = `SELECT concat('[', scores, ',', json_array(position, id, extra, error IS NOT NULL, status,
  latency_ms, tokens, cost_usd, judge_cost_usd), ']') FROM results WHERE status != 'pending'`;

export function outcomesFrom(
  source: Source,
  from: number,
  identify: OutcomeQuery["identify"],
  withoutOwn = false,
): OutcomePage {
  const to = from + Math.ceil(RESULTS_PER_PAGE / source.plan.repeats);
  const outcomes = reader(source, identify, withoutOwn)(from, to);
  return { outcomes, next: outcomes.length === to - from ? to : null };
}

/** In the dataset's order. No cursor stays open between cases, so the reader may await and write. */
export function* storedOutcomes(
  source: Source,
  { caseIds, identify, withoutOwn = false }: OutcomeQuery = {},
): Generator<CaseOutcome> {
  if (caseIds) {
    const read = reader(source, identify, withoutOwn);
    for (const position of positionsOf(source.sql, caseIds)) yield* read(position, position + 1);
    return;
  }
  for (let from: number | null = 0; from !== null; ) {
    const page = outcomesFrom(source, from, identify, withoutOwn);
    yield* page.outcomes;
    from = page.next;
  }
}

export function positionsOf(sql: SqlStorage, caseIds: string[]): number[] {
  const query = "SELECT position FROM cases WHERE case_id = ?";
  const found = [...new Set(caseIds)].flatMap((id) => sql.exec<Pick<CaseRecord, "position">>(query, id).toArray());
  return found.map(({ position }) => position).sort((a, b) => a - b);
}

export function caseAt(sql: SqlStorage, position: number): Case {
  return JSON.parse(
    sql.exec<Pick<CaseRecord, "body">>("SELECT body FROM cases WHERE position = ?", position).one().body,
  );
}

function reader(
  { sql, plan }: Source,
  identify: OutcomeQuery["identify"],
  withoutOwn: boolean,
): (from: number, to: number) => CaseOutcome[] {
  const identityOf = identify && caseIdentifier(plan.connector.definition, plan.evaluators);
  return (from, to) => {
    const cases = rowsOf<CaseCells>(sql, `${CASES} WHERE position >= ? AND position < ? ORDER BY position`, from, to);
    const outcomes = Array.from(cases, ([position, case_id, content_hash, critical, input, tags]) => {
      const outcome: CaseOutcome = { case_id, content_hash, input, critical: critical === 1, tags, attempts: [] };
      const item = plan.checks && !withoutOwn ? caseAt(sql, position) : null;
      if (item) outcome.own = ownCheckKeys(plan, item);
      if (identityOf && (identify === true || identify(outcome)))
        outcome.identity = identityOf(item ?? caseAt(sql, position));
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

import type { ResultStatus } from "../../../core/contracts/score.ts";
import type { AttemptOutcome, CaseOutcome } from "../../../core/contracts/verdict.ts";
import type { KeptScores, ResultRecord } from "./records.ts";

type CaseColumns = { position: number; case_id: string; content_hash: string; critical: number; tags: string };
type AttemptColumns = Omit<ResultRecord, "work" | "output" | "reply" | "status"> & { status: ResultStatus };

export interface OutcomePage {
  outcomes: CaseOutcome[];
  /** The position to go on from, if there may be more. */
  next: number | null;
}

const RESULTS_PER_PAGE = 2_000;
const CASES = "SELECT position, case_id, content_hash, critical, tags FROM cases";
const ATTEMPTS = `SELECT id, position, extra, status, latency_ms, tokens, cost_usd, judge_cost_usd, error, scores
  FROM results WHERE status != 'pending'`;

export function outcomesFrom(sql: SqlStorage, repeats: number, from: number): OutcomePage {
  const to = from + Math.ceil(RESULTS_PER_PAGE / repeats);
  const outcomes = between(sql, repeats, from, to);
  return { outcomes, next: outcomes.length === to - from ? to : null };
}

export function* allOutcomes(sql: SqlStorage, repeats: number): Generator<CaseOutcome> {
  for (let from: number | null = 0; from !== null; ) {
    const page = outcomesFrom(sql, repeats, from);
    yield* page.outcomes;
    from = page.next;
  }
}

export function outcomesOf(sql: SqlStorage, repeats: number, caseIds: string[]): CaseOutcome[] {
  const query = "SELECT position FROM cases WHERE case_id IN (SELECT value FROM json_each(?)) ORDER BY position";
  const found = sql.exec<{ position: number }>(query, JSON.stringify(caseIds)).toArray();
  return found.flatMap(({ position }) => between(sql, repeats, position, position + 1));
}

function between(sql: SqlStorage, repeats: number, from: number, to: number): CaseOutcome[] {
  const cases = sql.exec<CaseColumns>(`${CASES} WHERE position >= ? AND position < ? ORDER BY position`, from, to);
  const outcomes = cases.toArray().map(({ case_id, content_hash, critical, tags }): CaseOutcome => {
    return { case_id, content_hash, critical: critical === 1, tags: JSON.parse(tags), attempts: [] };
  });
  const queries = [
    [`${ATTEMPTS} AND id >= ? AND id < ? AND extra = 0`, from * repeats, to * repeats],
    [`${ATTEMPTS} AND extra = 1 AND position >= ? AND position < ? ORDER BY position, id`, from, to],
  ] as const;
  for (const [query, low, high] of queries) {
    for (const row of sql.exec<AttemptColumns>(query, low, high))
      outcomes[row.position - from]?.attempts.push(attemptOf(row));
  }
  return outcomes;
}

function attemptOf(row: AttemptColumns): AttemptOutcome {
  const { status, latency_ms, cost_usd, judge_cost_usd, tokens } = row;
  const marks = Object.entries(JSON.parse(row.scores) as KeptScores).map(([id, { status, value }]) => [
    id,
    { status, value },
  ]);
  const scores = Object.fromEntries(marks);
  return {
    extra: row.extra === 1,
    endpoint_error: row.error !== null,
    status,
    latency_ms,
    cost_usd,
    judge_cost_usd,
    tokens,
    scores,
  };
}

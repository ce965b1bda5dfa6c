import type { ResultStatus } from "../../../core/contracts/score.ts";
import type { AttemptOutcome, CaseOutcome } from "../../../core/contracts/verdict.ts";
import type { KeptScores } from "../model/records.ts";
import type { Tables } from "./tables.ts";

/** Positions, without `to` itself. */
export type Range = [from: number, to: number];

type Amount = number | null;
export type AttemptCells = [
  scores: AttemptOutcome["scores"],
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

// A row comes as one JSON text, since each cell that the runtime hands over costs more than parsing them all.
const ATTEMPTS = `SELECT concat('[', scores, ',', substr(json_array(position, id, extra, error IS NOT NULL, status,
  latency_ms, tokens, cost_usd, judge_cost_usd), 2)) FROM results WHERE status != 'pending'`;
/** A row holds 2 MB. That is a page with about twenty scores for each result. */
const MOST_BYTES_KEPT = 1_990_000;

/** The finished attempts at these cases, with their scores' marks and no reasons. */
export function readAttempts({ sql, plan: { repeats } }: Tables, [from, to]: Range): AttemptCells[] {
  const queries = [
    [`${ATTEMPTS} AND id >= ? AND id < ? AND extra = 0`, from * repeats, to * repeats],
    [`${ATTEMPTS} AND extra = 1 AND position >= ? AND position < ? ORDER BY position, id`, from, to],
  ] as const;
  return queries.flatMap(([query, low, high]) => Array.from(sql.exec(query, low, high).raw<[string]>(), cellsOf));
}

/** The same as JSON. It is kept until one of those results changes, so that later readers scan no answers. */
export function attemptPage(tables: Tables, range: Range): string {
  const { sql } = tables;
  const query = "SELECT attempts FROM attempt_pages WHERE position = ? AND next = ?";
  const [kept] = sql.exec<{ attempts: string }>(query, ...range).toArray();
  if (kept) return kept.attempts;
  const page = JSON.stringify(readAttempts(tables, range));
  if (Buffer.byteLength(page) <= MOST_BYTES_KEPT)
    sql.exec("INSERT OR REPLACE INTO attempt_pages VALUES (?, ?, ?)", ...range, page);
  return page;
}

/** `first` is the position of the first outcome. */
export function withAttempts(outcomes: CaseOutcome[], first: number, attempts: AttemptCells[]): CaseOutcome[] {
  for (const [
    scores,
    position,
    id,
    extra,
    hasError,
    status,
    latency_ms,
    tokens,
    cost_usd,
    judge_cost_usd,
  ] of attempts) {
    outcomes[position - first]?.attempts.push({
      id,
      extra: extra === 1,
      endpoint_error: hasError === 1,
      status,
      latency_ms,
      cost_usd,
      judge_cost_usd,
      tokens,
      scores,
    });
  }
  return outcomes;
}

function cellsOf([text]: [string]): AttemptCells {
  const cells: AttemptCells = JSON.parse(text);
  const [scores] = cells;
  for (const evaluator in scores) {
    const { status, value, review } = scores[evaluator] as KeptScores[string];
    scores[evaluator] = review ? { status, value, review } : { status, value };
  }
  return cells;
}

import type { Case } from "../../../core/contracts/case.ts";
import type { ResultStatus } from "../../../core/contracts/score.ts";
import type { AttemptOutcome, CaseOutcome } from "../../../core/contracts/verdict.ts";
import { caseIdentifier } from "../../../core/verdict/checks/case-identity.ts";
import { ownCheckKeys } from "../../../core/verdict/checks/own-check-keys.ts";
import type { CaseRecord, KeptScores, ResultRecord } from "../model/records.ts";
import type { Plan } from "../plan.ts";

type CaseColumns = Omit<CaseRecord, "body">;
type AttemptColumns = Omit<ResultRecord, "work" | "output" | "reply" | "status"> & { status: ResultStatus };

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
const CASES = "SELECT position, case_id, content_hash, critical, tags, substr(input, 1, 200) AS input FROM cases";
const ATTEMPTS = `SELECT id, position, extra, status, latency_ms, tokens, cost_usd, judge_cost_usd, error, scores
  FROM results WHERE status != 'pending'`;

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
    const cases = sql.exec<CaseColumns>(`${CASES} WHERE position >= ? AND position < ? ORDER BY position`, from, to);
    const outcomes = cases.toArray().map(({ position, case_id, content_hash, input, critical, tags }) => {
      const outcome: CaseOutcome = {
        case_id,
        content_hash,
        input,
        critical: critical === 1,
        tags: JSON.parse(tags),
        attempts: [],
      };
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
      for (const row of sql.exec<AttemptColumns>(query, low, high))
        outcomes[row.position - from]?.attempts.push(attemptOf(row));
    }
    return outcomes;
  };
}

function attemptOf(row: AttemptColumns): AttemptOutcome {
  const { id, status, latency_ms, cost_usd, judge_cost_usd, tokens } = row;
  const marks = Object.entries(JSON.parse(row.scores) as KeptScores).map(([evaluator, { status, value, review }]) => [
    evaluator,
    review ? { status, value, review } : { status, value },
  ]);
  const scores = Object.fromEntries(marks);
  return {
    id,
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

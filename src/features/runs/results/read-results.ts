import type { Breakdown } from "../../../core/contracts/breakdown.ts";
import type { Page, PageQuery } from "../../../core/contracts/common.ts";
import type {
  Result,
  ResultDetail,
  ResultFilter,
  ResultRow,
  ResultRowQuery,
  ResultRows,
} from "../../../core/contracts/result.ts";
import type { Run } from "../../../core/contracts/run.ts";
import type { CaseOutcome } from "../../../core/contracts/verdict.ts";
import { invalid, notFound } from "../../../core/errors.ts";
import { traceIdIn } from "../../../core/traces/trace-id.ts";
import type { Env } from "../../../platform/env.ts";
import type { Scope } from "../../../platform/scope.ts";
import { storedAmong } from "../../traces/index.ts";
import type { StoredResult } from "../model/records.ts";
import { ofLivingRun, type RunStub, reachRun, runObject } from "../reach-run.ts";
import { runPrefix } from "../storage/packed.ts";
import { unpackOutcomes } from "../storage/packed-outcomes.ts";
import { exchangesOf, presentDetail, presentResult, type RunFiles } from "./present.ts";

const RESULTS_PER_READ = 1_000;
const RESULT_ID = /^\d{1,15}$/;

interface OutcomePage {
  outcomes: CaseOutcome[];
  /** The position to go on from, if there are more. */
  next: number | null;
}

interface OfCases {
  caseIds?: string[];
}

export async function listResults(
  env: Env,
  scope: Scope,
  runId: string,
  { cursor, limit, ...filter }: PageQuery & ResultFilter,
): Promise<Page<Result>> {
  const run = await reachRun(env, scope, runId);
  if (cursor && !RESULT_ID.test(cursor)) throw invalid("invalid_cursor", "Use the next_cursor of the page before.");
  const page = await ofLivingRun(run.results({ after: cursor ? Number(cursor) : -1, limit, filter }));
  const items: Result[] = [];
  for (const stored of page.results) items.push(await presentResult(filesOf(env, scope, runId), stored));
  return { items, next_cursor: page.more ? String(items.at(-1)?.id) : null };
}

/**
 * Finished results in dataset order, without extra attempts. It takes a run that has been read, and so need not ask
 * D1: a comparison calls it for every batch of cases, and a request has only 1,000 queries.
 */
export async function* runResults(
  env: Env,
  scope: Scope,
  { id }: Pick<Run, "id">,
  { caseIds }: OfCases = {},
): AsyncGenerator<Result> {
  const run = runObject(env, scope, id);
  const files = filesOf(env, scope, id);
  for (let after = -1, more = true; more; ) {
    const page = await ofLivingRun(run.results({ after, limit: RESULTS_PER_READ, caseIds }));
    for (const stored of page.results) yield presentResult(files, stored);
    after = page.results.at(-1)?.id ?? after;
    more = page.more;
  }
}

export function runOutcomesOf(
  env: Env,
  scope: Scope,
  { id }: Run,
  caseIds: string[],
  identify = false,
): Promise<CaseOutcome[]> {
  return ofLivingRun(runObject(env, scope, id).outcomesOf(caseIds, identify));
}

/** A page at a time, since awaiting each case would take longer than comparing it. */
export async function* runOutcomePages(
  env: Env,
  scope: Scope,
  run: Run,
  { caseIds, identify }: OfCases & { identify: boolean },
): AsyncGenerator<CaseOutcome[]> {
  if (caseIds) return yield runOutcomesOf(env, scope, run, caseIds, identify);
  for (let from: number | null = 0; from !== null; ) {
    const page: OutcomePage = await runOutcomePage(env, scope, run, from, identify);
    yield page.outcomes;
    from = page.next;
  }
}

/** For reading several runs side by side. `next` is the position of the page after. */
export async function runOutcomePage(
  env: Env,
  scope: Scope,
  { id }: Run,
  position: number,
  identify = false,
): Promise<OutcomePage> {
  const { packed, next } = await ofLivingRun(runObject(env, scope, id).outcomesFrom(position, identify));
  return { outcomes: unpackOutcomes(packed, position), next };
}

/** Previews of every attempt at these cases. */
export function runAttempts(env: Env, scope: Scope, { id }: Run, caseIds: string[]): Promise<ResultRow[]> {
  return ofLivingRun(runObject(env, scope, id).attempts(caseIds));
}

export async function listRows(env: Env, scope: Scope, runId: string, query: ResultRowQuery): Promise<ResultRows> {
  return ofLivingRun((await reachRun(env, scope, runId)).rows(query));
}

export async function listBreakdowns(env: Env, scope: Scope, runId: string): Promise<Page<Breakdown>> {
  return { items: await ofLivingRun((await reachRun(env, scope, runId)).breakdowns()), next_cursor: null };
}

export async function getResult(env: Env, scope: Scope, runId: string, resultId: string): Promise<ResultDetail> {
  const run = await reachRun(env, scope, runId);
  const stored = await ofLivingRun(run.result(parseResultId(resultId)));
  if (!stored) throw notFound("result");
  const detail = await presentDetail(filesOf(env, scope, runId), stored);
  const exchanges = detail.exchanges.length > 0 ? detail.exchanges : await originalExchanges(env, scope, run, stored);
  const trace_ids = await storedAmong(
    env,
    scope,
    exchanges.flatMap((exchange) => traceIdIn(exchange) ?? []),
  );
  return { ...detail, exchanges, trace_ids, attempts: await ofLivingRun(run.attempts([detail.case_id])) };
}

export function parseResultId(id: string): number {
  if (!RESULT_ID.test(id)) throw notFound("result");
  return Number(id);
}

/** A run that scored answers anew made no calls. It shows those of the run that did, while that exists. */
async function originalExchanges(
  env: Env,
  scope: Scope,
  run: RunStub,
  { id, case: item }: StoredResult,
): Promise<ResultDetail["exchanges"]> {
  const { source } = await ofLivingRun(run.plan());
  if (source.type !== "run") return [];
  const original = await runObject(env, scope, source.id).result(id);
  return original?.case === item ? exchangesOf(filesOf(env, scope, source.id), original) : [];
}

function filesOf(env: Env, scope: Scope, runId: string): RunFiles {
  return { env, prefix: runPrefix(scope, runId) };
}

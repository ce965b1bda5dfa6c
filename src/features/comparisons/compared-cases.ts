import type { CaseRecord } from "../../core/contracts/baseline.ts";
import type { Page } from "../../core/contracts/common.ts";
import type { ComparedAnswer, ComparedCase, ComparedCaseQuery } from "../../core/contracts/comparison.ts";
import type { Result } from "../../core/contracts/result.ts";
import { asText } from "../../core/json.ts";
import { shortened } from "../../core/text.ts";
import { caseStatus, failures, passes, valuesById } from "../../core/verdict/checks/case-record.ts";
import { offsetOf } from "../../platform/db/paging.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { runIfKept, runResults } from "../runs/index.ts";
import type { OpenComparison } from "./compare-runs.ts";
import { matchingCaseIds } from "./matching-cases.ts";
import { type CaseIds, type PairedCase, pairCases } from "./pair-cases.ts";
import type { Side, Sides } from "./sides.ts";

const TEXT_LENGTH = 10_000;
const CASES_IN_A_BATCH = 250;

interface Answered {
  answer: ComparedAnswer;
  input: string | null;
  /** The answer is of a repeat that has the case's status. */
  isTypical?: boolean;
}

export async function listComparedCases(
  env: Env,
  scope: Scope,
  opened: OpenComparison,
  { cursor, offset, limit, ...filter }: ComparedCaseQuery,
): Promise<Page<ComparedCase> & { total: number }> {
  const from = offsetOf({ cursor, offset });
  const ids = await matchingCaseIds(env, scope, opened, filter);
  const next_cursor = from + limit < ids.length ? String(from + limit) : null;
  return {
    items: await comparedCasesOf(env, scope, opened, ids.slice(from, from + limit)),
    next_cursor,
    total: ids.length,
  };
}

export async function comparedCasesOf(env: Env, scope: Scope, sides: Sides, ids: CaseIds[]): Promise<ComparedCase[]> {
  const parts = await Array.fromAsync(pairCases(env, scope, sides, ids), (part) => [...part]);
  return withAnswers(env, scope, sides, parts.flat());
}

export async function* allComparedCases(env: Env, scope: Scope, sides: Sides): AsyncGenerator<ComparedCase> {
  const batch: PairedCase[] = [];
  for await (const part of pairCases(env, scope, sides)) {
    for (const paired of part) {
      if (batch.push(paired) === CASES_IN_A_BATCH) yield* await withAnswers(env, scope, sides, batch.splice(0));
    }
  }
  yield* await withAnswers(env, scope, sides, batch);
}

async function withAnswers(env: Env, scope: Scope, sides: Sides, cases: PairedCase[]): Promise<ComparedCase[]> {
  const [before, after] = await Promise.all([
    answersOf(
      env,
      scope,
      sides.base,
      cases.flatMap(({ base }) => base ?? []),
    ),
    answersOf(
      env,
      scope,
      sides.candidate,
      cases.flatMap(({ candidate }) => candidate ?? []),
    ),
  ]);
  return cases.map(({ placement: _placement, pair: _pair, inputStart, ...paired }) => {
    const base = paired.base ? before.get(paired.base.id) : undefined;
    const candidate = after.get(paired.case_id);
    const input = (candidate?.input || inputStart) ?? base?.input ?? null;
    return { ...paired, input, base: base?.answer ?? null, candidate: candidate?.answer ?? null };
  });
}

async function answersOf(env: Env, scope: Scope, side: Side, records: CaseRecord[]): Promise<Map<string, Answered>> {
  const evaluatorIds = side.scoring.evaluators.map(({ id }) => id);
  const answers = new Map<string, Answered>();
  for (const record of records) {
    const tally = { status: caseStatus(record), passes: passes(record), failures: failures(record) };
    const answer = {
      ...tally,
      values: valuesById(record, evaluatorIds),
      actual_output: null,
      truncated: false,
      error: null,
      reviews: {},
      result: null,
    };
    answers.set(record.id, { answer, input: null });
  }
  for (const [id, own] of Map.groupBy(records, (record) => record.run)) {
    const run = id ? await runIfKept(env, scope, id) : side.run;
    if (!run) continue;
    for await (const result of runResults(env, scope, run, { caseIds: own.map((record) => record.id) })) {
      const found = answers.get(result.case_id);
      if (found && (found.input === null || (!found.isTypical && result.status === found.answer.status)))
        fill(found, run.id, result);
    }
  }
  return answers;
}

function fill(found: Answered, run_id: string, { id, status, input, actual_output, error, scores }: Result): void {
  const reviews = Object.entries(scores).flatMap(([id, { review }]) =>
    review ? [[id, { status: review.status, machine: review.machine.status }] as const] : [],
  );
  found.isTypical = status === found.answer.status;
  found.input = shortened(asText(input), TEXT_LENGTH);
  found.answer.actual_output = actual_output?.slice(0, TEXT_LENGTH).toWellFormed() ?? null;
  found.answer.truncated = (actual_output?.length ?? 0) > TEXT_LENGTH;
  found.answer.error = error;
  found.answer.result = { run_id, id };
  found.answer.reviews = Object.fromEntries(reviews);
}

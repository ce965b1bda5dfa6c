import type { Case } from "../../../core/contracts/case.ts";
import type { Failure } from "../../../core/contracts/common.ts";
import { AppError } from "../../../core/errors.ts";
import { evaluatorsFor } from "../../../core/scoring/index.ts";
import { SIMULATOR_FAILED, withSimulatedUser } from "../../../core/simulated-user/user.ts";
import type { Env } from "../../../platform/env.ts";
import { logError } from "../../../platform/log.ts";
import type { Scope } from "../../../platform/scope.ts";
import { readChunk } from "../../datasets/index.ts";
import { loggedResults } from "../logged-answers.ts";
import { workOfFailedUser, workToScore, writeWork } from "../model/progress.ts";
import type { KeptScore, StoredResult } from "../model/records.ts";
import { withRivalAnswers } from "../pairwise/rival-answers.ts";
import type { ChunkShare, Plan } from "../plan.ts";
import { runObject } from "../reach-run.ts";
import { selector } from "../select-cases.ts";
import type { Admission, CopiedResult } from "../storage/admit.ts";
import { copyPacked, runPrefix } from "../storage/packed.ts";
import { toCaseCopy } from "../storage/stored-cases.ts";
import { wouldRunAhead } from "./interleaving.ts";

/** A hint that a run lacks this part of its source. */
export interface ChunkMessage {
  scope: Scope;
  runId: string;
  index: number;
}

declare module "../../../platform/env.ts" {
  interface Env {
    CHUNKS: Queue<ChunkMessage>;
  }
}

const ROWS_PER_COPY = 500;
const NEVER_ANSWERED: Failure = {
  code: "not_answered",
  message: "The run that was scored anew had stopped before this case was answered.",
};

/** It only admits cases, and never retries: the run asks again for what does not arrive. */
export async function consumeChunks(batch: MessageBatch<ChunkMessage>, env: Env): Promise<void> {
  await Promise.all(batch.messages.map(({ body }) => deliver(env, body)));
}

async function deliver(env: Env, { scope, runId, index }: ChunkMessage): Promise<void> {
  const run = runObject(env, scope, runId);
  try {
    const plan = await run.planIfWanted(index);
    if (plan && !(await wouldRunAhead(env, plan, index))) await run.admit(index, await read(env, plan, index));
  } catch (error) {
    if (error instanceof AppError) await run.pause({ code: error.code, message: error.message });
    else logError("chunk_failed", error, { run_id: runId });
  }
}

async function read(env: Env, plan: Plan, index: number): Promise<Admission> {
  const { source, scope } = plan;
  if (source.type === "dataset") {
    const share = source.chunks[index] as ChunkShare;
    const cases = await readChunk(env, scope, plan.dataset, share.index);
    const taken = cases.filter(selector(plan.selection)).slice(0, share.count);
    if (plan.connector.logged) {
      const first = source.chunks.slice(0, index).reduce((sum, { count }) => sum + count, 0);
      return { copies: await loggedResults(env, plan, taken, first), span: 1 };
    }
    return { cases: (source.simulates ? taken.map(withSimulatedUser) : taken).map(toCaseCopy) };
  }
  const limit = Math.min(ROWS_PER_COPY, source.rows - index);
  const page = await runObject(env, scope, source.id).allRows({ after: index - 1, limit });
  if (!page) throw new AppError("conflict", "run_deleted", "The run whose answers were being scored has been deleted.");
  for (const { reply } of page.results) {
    if (reply) await copyPacked(env, runPrefix(scope, source.id), runPrefix(scope, plan.id), reply);
  }
  const last = page.results.at(-1);
  const next = page.more && last ? last.id + 1 : source.rows;
  const results = source.rival ? await withRivalAnswers(env, scope, source.rival, page.results) : page.results;
  return { copies: results.map((result) => copyOf(plan, result)), span: next - index };
}

function copyOf(plan: Plan, { attachments: _attachments, ...result }: StoredResult): CopiedResult {
  const item: Case = JSON.parse(result.case);
  const copy = { ...result, scores: "{}", case: result.repeat === 1 ? toCaseCopy(item) : null };
  const ids = evaluatorsFor(plan.evaluators, item, plan.checks).map(({ id }) => id);
  if (result.output !== null) return { ...copy, status: "pending", work: writeWork(workToScore(result.id, ids)) };

  const unanswered = { ...copy, status: "errored", reply: null } as const;
  // A result's own error counts against the endpoint, so a simulated user's stays in the scores.
  const failure = Object.values<KeptScore>(JSON.parse(result.scores)).find(({ code }) => code === SIMULATOR_FAILED);
  if (!failure || ids.length === 0)
    return { ...unanswered, error: result.error ?? JSON.stringify(NEVER_ANSWERED), work: null };
  const scores = JSON.stringify(Object.fromEntries(ids.map((id) => [id, failure])));
  return { ...unanswered, scores, work: writeWork(workOfFailedUser(result.id)) };
}

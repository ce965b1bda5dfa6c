import { erroredScore, resultStatus } from "../../../core/scoring/index.ts";
import type { Save } from "../engine/scheduler/state.ts";
import { saveEvidence } from "./evidence.ts";
import { lengthInR2 } from "./packed.ts";
import type { Changes, KeptScores, ResultRecord } from "./records.ts";
import type { Finished } from "./tally.ts";

type Before = Pick<ResultRecord, "position" | "scores" | "judge_cost_usd">;

/** Stores one step of a result, and returns the result if that was its last. */
export function saveStep(
  sql: SqlStorage,
  { work, changes, surrender }: Save<Changes>,
): (Finished & { position: number }) | null {
  const before = sql.exec<Before>("SELECT position, scores, judge_cost_usd FROM results WHERE id = ?", work.id).one();
  const scores: KeptScores = { ...JSON.parse(before.scores), ...changes?.scores };
  if (surrender) for (const id of surrender.evaluators) scores[id] = erroredScore(surrender.error);
  const error = surrender?.evaluators.length === 0 ? surrender.error : null;
  const status = error ? "errored" : resultStatus(Object.values(scores));
  const done = work.phase === "done";
  const { summary, judgeCost = 0, evidence = [] } = changes ?? {};

  sql.exec(
    `UPDATE results SET status = ?, error = ?, scores = ?, work = ?, judge_cost_usd = ?, reply = coalesce(?, reply),
       output = coalesce(?, output), latency_ms = coalesce(?, latency_ms),
       tokens = coalesce(?, tokens), cost_usd = coalesce(?, cost_usd)
     WHERE id = ?`,
    done ? status : "pending",
    error && JSON.stringify(error),
    JSON.stringify(scores),
    JSON.stringify(work),
    judgeCost === null || before.judge_cost_usd === null ? null : before.judge_cost_usd + judgeCost,
    changes?.reply ?? null,
    summary?.output ?? null,
    summary?.latency_ms ?? null,
    summary?.tokens ?? null,
    summary?.cost_usd ?? null,
    work.id,
  );
  for (const item of evidence) saveEvidence(sql, work.id, item);
  return done ? { extra: work.extra, status, endpointError: error !== null, scores, position: before.position } : null;
}

export function bytesPutInR2({ changes }: Save<Changes>): number {
  return (changes?.evidence ?? []).reduce((sum, { body }) => sum + lengthInR2(body), lengthInR2(changes?.reply));
}

import type { Save } from "../../../core/scheduler/state.ts";
import { erroredScore, resultStatus } from "../../../core/scoring/index.ts";
import { type Progress, writeWork } from "../model/progress.ts";
import type { Changes, KeptScores, ResultRecord } from "../model/records.ts";
import { attach } from "./attachments.ts";
import { lengthInR2, possiblePointerOf } from "./packed.ts";
import type { Tables } from "./tables.ts";
import type { Finished } from "./tally.ts";
import { placeOf } from "./unstarted.ts";

type Before = Pick<ResultRecord, "extra" | "scores" | "judge_cost_usd" | "reply"> & { attached: string | null };

export interface SavedStep {
  /** The result, if that was its last step. */
  finished: Finished | null;
  /** The conversation as it was before this turn, if that is in R2. */
  replaced: string | null;
}

const BEFORE = `SELECT extra, scores, judge_cost_usd, ${possiblePointerOf("reply")} AS reply, attached
  FROM results WHERE id = ?`;
const UNSTARTED: Before = { extra: 0, scores: "{}", judge_cost_usd: 0, reply: null, attached: null };

const INSERT = `INSERT INTO results (status, error, scores, work, judge_cost_usd, reply, output, latency_ms, tokens, cost_usd,
  attached, id, position, repeat, extra) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)`;
const UPDATE = `UPDATE results SET status = ?, error = ?, scores = ?, work = ?, judge_cost_usd = ?, reply = coalesce(?, reply),
  output = coalesce(?, output), latency_ms = coalesce(?, latency_ms), tokens = coalesce(?, tokens),
  cost_usd = coalesce(?, cost_usd), attached = coalesce(?, attached) WHERE id = ?`;

export function saveStep(
  { sql, plan, unstarted }: Tables,
  { work, changes, gaveUp }: Save<Progress, Changes>,
): SavedStep {
  const place = unstarted.has(work.id) && placeOf(work.id, plan.repeats);
  const before = place ? UNSTARTED : sql.exec<Before>(BEFORE, work.id).one();
  const scores: KeptScores = { ...JSON.parse(before.scores), ...changes?.scores };
  const done = work.step.lane === null;
  // A step that evaluators were waiting for leaves its error in their scores.
  const error = gaveUp?.step.data.unscored.length === 0 ? gaveUp.error : null;
  if (gaveUp) {
    const lost = gaveUp.step.data.unscored.filter((id) => done || !work.step.data.unscored.includes(id));
    for (const id of lost) scores[id] = erroredScore(gaveUp.error);
  }
  const status = error ? "errored" : resultStatus(Object.values(scores));
  const { summary, judgeCost = 0, attachments = [] } = changes ?? {};

  sql.exec(
    place ? INSERT : UPDATE,
    done ? status : "pending",
    error && JSON.stringify(error),
    JSON.stringify(scores),
    writeWork(work),
    judgeCost === null || before.judge_cost_usd === null ? null : before.judge_cost_usd + judgeCost,
    changes?.reply ?? null,
    summary?.output ?? null,
    summary?.latency_ms ?? null,
    summary?.tokens ?? null,
    summary?.cost_usd ?? null,
    attachments.length > 0 ? attach(sql, work.id, before.attached, attachments) : null,
    work.id,
    ...(place ? [place.position, place.repeat] : []),
  );
  return {
    finished: done ? { extra: before.extra === 1, status, endpointError: error !== null, scores } : null,
    replaced: changes?.reply && lengthInR2(before.reply) > 0 ? before.reply : null,
  };
}

export function bytesPutInR2({ changes }: Save<Progress, Changes>): number {
  return (changes?.attachments ?? []).reduce((sum, { body }) => sum + lengthInR2(body), lengthInR2(changes?.reply));
}

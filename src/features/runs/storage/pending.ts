import type { Pending, PendingPage } from "../../../core/scheduler/state.ts";
import { isScoring, type Progress, type ResultWork, readWork, redo, writeWork } from "../model/progress.ts";
import { ATTACHMENT, type KeptScores, type ResultRecord, type Task } from "../model/records.ts";
import { attachmentNamed } from "./attachments.ts";
import { unpackedLengthOf } from "./packed.ts";

type WorkRow = Pick<ResultRecord, "id" | "work">;
type ScoredRow = Pick<ResultRecord, "id" | "work" | "scores">;

const HAS_ERROR = `status != 'pending'
  AND (error IS NOT NULL OR EXISTS (SELECT 1 FROM json_each(scores) WHERE value ->> 'status' = 'errored'))`;

function pendingWhere(sql: SqlStorage, repeats: number, condition: string, ...values: number[]): Pending<Progress>[] {
  const query = `SELECT id, work, octet_length(body) + ${unpackedLengthOf("reply")} AS size,
      iif(extra, (SELECT status = 'errored' FROM results AS first WHERE first.id = results.position * ?), 0) AS errored
    FROM results CROSS JOIN cases USING (position) WHERE status = 'pending' AND ${condition}`;
  return sql
    .exec<WorkRow & { size: number; errored: number }>(query, repeats, ...values)
    .toArray()
    .map(({ id, work, size, errored }) => ({ work: readWork(id, work), size, likelyToFail: errored === 1 }));
}

export function loadPending(sql: SqlStorage, repeats: number, after: number, limit: number): PendingPage<Progress> {
  const pending = pendingWhere(sql, repeats, "id > ? ORDER BY id LIMIT ?", after, limit);
  const more = pending.length === limit;
  const last = more
    ? pending.at(-1)?.work.id
    : sql.exec<{ id: number | null }>("SELECT max(id) AS id FROM results").one().id;
  return { pending, more, cursor: last ?? after };
}

/** Results with a job or a session open at the endpoint. */
export function holders(sql: SqlStorage, repeats: number): Pending<Progress>[] {
  return pendingWhere(sql, repeats, "(work ->> 'phase' = 'poll' OR work ->> 'session' IS NOT NULL)");
}

export function taskFor(sql: SqlStorage, { id, step, redone }: ResultWork): Task {
  type Row = Pick<Task, "case" | "reply"> & Pick<ResultRecord, "repeat">;
  const query = `SELECT cases.body AS "case", reply, repeat FROM results JOIN cases USING (position) WHERE id = ?`;
  const { repeat, ...row } = sql.exec<Row>(query, id).one();
  const extraction = isScoring(step.data) ? attachmentNamed(sql, id, ATTACHMENT.extraction) : null;
  return { ...row, id, progress: step.data, extraction, bypassCache: repeat > 1 || redone };
}

export function hasErrors(sql: SqlStorage, onlyExtra: boolean): boolean {
  const query = `SELECT 1 FROM results WHERE extra >= ? AND ${HAS_ERROR} LIMIT 1`;
  return sql.exec(query, Number(onlyExtra)).toArray().length > 0;
}

/** Sets every call and score that errored to be done again, and returns how many results that touches. */
export function reopenErrors(sql: SqlStorage, onlyExtra: boolean): number {
  return reopenWhere(sql, false, "extra >= ?", Number(onlyExtra));
}

/** The same for the errors in these lanes that may have passed, which get one try and no more. */
export function reopenTransientErrors(sql: SqlStorage, lanes: string[]): number {
  const condition = `extra = 0 AND work ->> 'redone' IS NOT 1 AND work ->> 'transientIn' IN (SELECT value FROM json_each(?))`;
  return reopenWhere(sql, true, condition, JSON.stringify(lanes));
}

function reopenWhere(sql: SqlStorage, once: boolean, condition: string, value: string | number): number {
  const query = `SELECT id, work, scores FROM results
    WHERE id > ? AND ${HAS_ERROR} AND ${condition} ORDER BY id LIMIT 500`;
  let reopened = 0;
  for (let after: number | undefined = -1; after !== undefined; ) {
    const rows: ScoredRow[] = sql.exec<ScoredRow>(query, after, value).toArray();
    for (const row of rows) {
      const scores = Object.entries(JSON.parse(row.scores) as KeptScores);
      const errored = scores.filter(([, score]) => score.status === "errored").map(([id]) => id);
      const kept = Object.fromEntries(scores.filter(([id]) => !errored.includes(id)));
      const update = "UPDATE results SET status = 'pending', error = NULL, scores = ?, work = ? WHERE id = ?";
      sql.exec(update, JSON.stringify(kept), writeWork(redo(readWork(row.id, row.work), errored, once)), row.id);
    }
    reopened += rows.length;
    after = rows.at(-1)?.id;
  }
  return reopened;
}

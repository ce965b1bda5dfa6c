import type { Pending, PendingPage } from "../../../core/scheduler/state.ts";
import { isScoring, type Progress, type ResultWork, readWork, redo, writeWork } from "../model/progress.ts";
import { ATTACHMENT, type KeptScores, type ResultRecord, type Task } from "../model/records.ts";
import { attachmentNamed } from "./attachments.ts";
import { unpackedLengthOf } from "./packed.ts";
import { after, type Clause, type Tables } from "./tables.ts";
import { placeOf, readResults, rowCount } from "./unstarted.ts";

type WorkRow = Pick<ResultRecord, "id" | "work">;
type ScoredRow = Pick<ResultRecord, "id" | "work" | "scores">;

const HAS_ERROR = `status != 'pending'
  AND (error IS NOT NULL OR EXISTS (SELECT 1 FROM json_each(scores) WHERE value ->> 'status' = 'errored'))`;

function pendingWhere(tables: Tables, where: Clause, limit?: number): Pending<Progress>[] {
  type Row = WorkRow & { position: number; size: number; errored: number };
  const columns = `id, position, work, ${unpackedLengthOf("reply")} AS size, iif(extra,
    (SELECT status = 'errored' FROM results AS first WHERE first.id = results.position * ${tables.plan.repeats}), 0) AS errored`;
  return readResults<Row>(tables, columns, { ...where, sql: `status = 'pending' AND ${where.sql}` }, limit)
    .toArray()
    .map(({ id, position, work, size, errored }) => ({
      work: readWork(id, work),
      size: size + tables.cases.head(position).size,
      likelyToFail: errored === 1,
    }));
}

export function loadPending(tables: Tables, cursor: number, limit: number): PendingPage<Progress> {
  const pending = pendingWhere(tables, after(cursor), limit);
  const more = pending.length === limit;
  return { pending, more, cursor: more ? (pending.at(-1)?.work.id ?? cursor) : rowCount(tables.sql) - 1 };
}

/** Results with a job or a session open at the endpoint. */
export function holders(tables: Tables): Pending<Progress>[] {
  return pendingWhere(tables, { sql: "(work ->> 'phase' = 'poll' OR work ->> 'session' IS NOT NULL)", values: [] });
}

export function taskFor({ sql, cases, plan, unstarted }: Tables, { id, step, redone }: ResultWork): Task {
  type Row = Pick<ResultRecord, "position" | "repeat" | "reply">;
  const { position, repeat, reply } = unstarted.has(id)
    ? { ...placeOf(id, plan.repeats), reply: null }
    : sql.exec<Row>("SELECT position, repeat, reply FROM results WHERE id = ?", id).one();
  const extraction = plan.judge && isScoring(step.data) ? attachmentNamed(sql, id, ATTACHMENT.extraction) : null;
  return { id, case: cases.body(position), reply, progress: step.data, extraction, bypassCache: repeat > 1 || redone };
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
  for (let last: number | undefined = -1; last !== undefined; ) {
    const rows: ScoredRow[] = sql.exec<ScoredRow>(query, last, value).toArray();
    for (const row of rows) {
      const scores = Object.entries(JSON.parse(row.scores) as KeptScores);
      const errored = scores.filter(([, score]) => score.status === "errored").map(([id]) => id);
      const kept = Object.fromEntries(scores.filter(([id]) => !errored.includes(id)));
      const update = "UPDATE results SET status = 'pending', error = NULL, scores = ?, work = ? WHERE id = ?";
      sql.exec(update, JSON.stringify(kept), writeWork(redo(readWork(row.id, row.work), errored, once)), row.id);
    }
    reopened += rows.length;
    last = rows.at(-1)?.id;
  }
  return reopened;
}

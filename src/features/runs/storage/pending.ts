import type { PendingPage } from "../engine/scheduler/scheduler.ts";
import type { Pending } from "../engine/scheduler/state.ts";
import { newWork, redo, type Work } from "../engine/scheduler/work.ts";
import type { Task } from "../engine/task.ts";
import { evidenceNamed } from "./evidence.ts";
import { unpackedLengthOf } from "./packed.ts";
import { EVIDENCE, type KeptScores, parseOptional, type ResultRecord } from "./records.ts";

type WorkRow = Pick<ResultRecord, "id" | "extra" | "work">;

function workOf(row: WorkRow): Work {
  return parseOptional<Work>(row.work) ?? newWork(row.id, row.extra === 1);
}

function pendingWhere(sql: SqlStorage, condition: string, ...values: number[]): Pending[] {
  const query = `SELECT id, extra, work, octet_length(body) AS case_length, ${unpackedLengthOf("reply")} AS reply_length
    FROM results CROSS JOIN cases USING (position) WHERE status = 'pending' AND ${condition}`;
  return sql
    .exec<WorkRow & { case_length: number; reply_length: number }>(query, ...values)
    .toArray()
    .map((row) => ({ work: workOf(row), size: { case: row.case_length, reply: row.reply_length } }));
}

export function loadPending(sql: SqlStorage, after: number, limit: number): PendingPage {
  const pending = pendingWhere(sql, "id > ? ORDER BY id LIMIT ?", after, limit);
  const more = pending.length === limit;
  const last = more
    ? pending.at(-1)?.work.id
    : sql.exec<{ id: number | null }>("SELECT max(id) AS id FROM results").one().id;
  return { pending, more, cursor: last ?? after };
}

export function openJobs(sql: SqlStorage): Pending[] {
  return pendingWhere(sql, "work ->> 'phase' = 'poll'");
}

export function taskFor(sql: SqlStorage, work: Work): Task {
  type Row = Pick<Task, "case" | "reply"> & { repeat: number };
  const query = `SELECT cases.body AS "case", reply, repeat FROM results JOIN cases USING (position) WHERE id = ?`;
  const { repeat, ...row } = sql.exec<Row>(query, work.id).one();
  const extraction = work.phase === "score" ? evidenceNamed(sql, work.id, EVIDENCE.extraction) : null;
  return { ...row, extraction, work, bypassCache: repeat > 1 || work.redone };
}

/** Sets every call and score that errored to be done again, and returns how many results that touches. */
export function reopenErrors(sql: SqlStorage): number {
  const query = `SELECT id, extra, work, scores FROM results
    WHERE id > ? AND status != 'pending'
      AND (error IS NOT NULL OR EXISTS (SELECT 1 FROM json_each(scores) WHERE value ->> 'status' = 'errored'))
    ORDER BY id LIMIT 500`;
  let reopened = 0;
  for (let after: number | undefined = -1; after !== undefined; ) {
    const rows: (WorkRow & { scores: string })[] = sql.exec<WorkRow & { scores: string }>(query, after).toArray();
    for (const row of rows) {
      const scores = Object.entries(JSON.parse(row.scores) as KeptScores);
      const errored = scores.filter(([, score]) => score.status === "errored").map(([id]) => id);
      const kept = Object.fromEntries(scores.filter(([id]) => !errored.includes(id)));
      const update = "UPDATE results SET status = 'pending', error = NULL, scores = ?, work = ? WHERE id = ?";
      sql.exec(update, JSON.stringify(kept), JSON.stringify(redo(workOf(row), errored)), row.id);
    }
    reopened += rows.length;
    after = rows.at(-1)?.id;
  }
  return reopened;
}

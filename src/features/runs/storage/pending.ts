import type { PendingPage } from "../engine/scheduler/scheduler.ts";
import { newWork, redo, type Work } from "../engine/scheduler/work.ts";
import type { Task } from "../engine/task.ts";
import { evidenceNamed } from "./evidence.ts";
import { EVIDENCE, type KeptScores, parseOptional, type ResultRecord } from "./records.ts";

type WorkRow = Pick<ResultRecord, "id" | "extra" | "work">;

function workOf(row: WorkRow): Work {
  return parseOptional<Work>(row.work) ?? newWork(row.id, row.extra === 1);
}

export function loadPending(sql: SqlStorage, after: number, limit: number): PendingPage {
  const query = "SELECT id, extra, work FROM results WHERE id > ? AND status = 'pending' ORDER BY id LIMIT ?";
  const works = sql.exec<WorkRow>(query, after, limit).toArray().map(workOf);
  const more = works.length === limit;
  const last = more ? works.at(-1)?.id : sql.exec<{ id: number | null }>("SELECT max(id) AS id FROM results").one().id;
  return { works, more, cursor: last ?? after };
}

export function openJobs(sql: SqlStorage): Work[] {
  const query = "SELECT id, extra, work FROM results WHERE status = 'pending' AND work ->> 'phase' = 'poll'";
  return sql.exec<WorkRow>(query).toArray().map(workOf);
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

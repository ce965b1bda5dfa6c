import type { ResultRecord } from "../model/records.ts";
import type { CaseCopy } from "./stored-cases.ts";
import type { Tables } from "./tables.ts";

/** A result of another run or a logged answer, ready to be scored. `case` comes with the first result of each case. */
export type CopiedResult = ResultRecord & { case: CaseCopy | null };

/** `span` is how many of the other run's ids the copies cover, with those of attempts that it dropped. */
export type Admission = { cases: CaseCopy[] } | { copies: CopiedResult[]; span: number };

/** Returns how much further that takes the run through its source, and the results that it gives no row. */
export function admit({ sql, cases, plan }: Tables, admission: Admission): { span: number; unstarted: number[] } {
  if ("copies" in admission) {
    cases.append(admission.copies.flatMap((copy) => copy.case ?? []));
    for (const copy of admission.copies) insertCopy(sql, copy);
    return { span: admission.span, unstarted: [] };
  }
  const first = cases.count * plan.repeats;
  cases.append(admission.cases);
  const unstarted = Array.from({ length: admission.cases.length * plan.repeats }, (_, offset) => first + offset);
  // The last has its row at once. It marks the end of the ids, so the others never write to SQLite's own counter.
  const last = unstarted.pop();
  const insert = "INSERT INTO results (id, position, repeat, extra) VALUES (?, ?, ?, 0)";
  if (last !== undefined) sql.exec(insert, last, cases.count - 1, plan.repeats);
  return { span: 1, unstarted };
}

function insertCopy(sql: SqlStorage, copy: CopiedResult): void {
  const { id, position, repeat, extra, status, latency_ms, tokens, cost_usd, error, work, output, reply, scores } =
    copy;
  sql.exec(
    `INSERT INTO results (id, position, repeat, extra, status, latency_ms, tokens, cost_usd, error, work, output, reply, scores)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    ...[id, position, repeat, extra, status, latency_ms, tokens, cost_usd, error, work, output, reply, scores],
  );
}

import type { Case } from "../../../core/contracts/case.ts";
import { shownInput } from "../../../core/datasets/shown-input.ts";
import { messageOf, tooLarge } from "../../../core/errors.ts";
import { type ResultRecord, SEARCHED_LENGTH } from "../model/records.ts";

/** A row of `cases`, made by the consumer so that the Run object only has to store it. */
export type CaseRow = [
  caseId: string,
  contentHash: string,
  critical: number,
  tags: string,
  input: string,
  body: string,
];

/** A result of another run or a logged answer, ready to be scored. `case` comes with the first result of each case. */
export type CopiedResult = ResultRecord & { case: CaseRow | null };

/** `span` is how many of the other run's ids the copies cover, with those of attempts that it dropped. */
export type Admission = { cases: CaseRow[] } | { copies: CopiedResult[]; span: number };

export function toCaseRow(item: Case): CaseRow {
  const input = shownInput(item).slice(0, SEARCHED_LENGTH);
  return [
    item.id,
    item.content_hash,
    item.critical ? 1 : 0,
    JSON.stringify(item.tags ?? []),
    input,
    JSON.stringify(item),
  ];
}

/** Returns how much further that takes the run through its source. */
export function admit(sql: SqlStorage, admission: Admission, repeats: number): number {
  if ("copies" in admission) {
    for (const copy of admission.copies) insertCopy(sql, copy);
    return admission.span;
  }
  const { first } = sql.exec<{ first: number }>("SELECT coalesce(max(position) + 1, 0) AS first FROM cases").one();
  for (const [offset, row] of admission.cases.entries()) insertCase(sql, first + offset, row);
  sql.exec(
    `INSERT INTO results (id, position, repeat, extra)
     SELECT position * ?1 + repeats.key, position, repeats.key + 1, 0
     FROM cases CROSS JOIN json_each(?2) AS repeats WHERE position >= ?3`,
    repeats,
    JSON.stringify(new Array(repeats).fill(0)),
    first,
  );
  return 1;
}

/** A case holds a copy of a column for each name that it goes by, and so can outgrow a row. */
function insertCase(sql: SqlStorage, position: number, row: CaseRow): void {
  try {
    sql.exec("INSERT INTO cases VALUES (?, ?, ?, ?, ?, ?, ?)", position, ...row);
  } catch (error) {
    if (!messageOf(error).includes("SQLITE_TOOBIG")) throw error;
    const fix = "Each name that the suite gives a column counts, so use one name for a large column.";
    throw tooLarge("case_too_large", `Case "${row[0]}" is too large for a run to store. ${fix}`);
  }
}

function insertCopy(sql: SqlStorage, copy: CopiedResult): void {
  if (copy.case) insertCase(sql, copy.position, copy.case);
  const { id, position, repeat, extra, status, latency_ms, tokens, cost_usd, error, work, output, reply } = copy;
  sql.exec(
    `INSERT INTO results (id, position, repeat, extra, status, latency_ms, tokens, cost_usd, error, work, output, reply)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    ...[id, position, repeat, extra, status, latency_ms, tokens, cost_usd, error, work, output, reply],
  );
}

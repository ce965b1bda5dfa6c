import type { ResultFilter } from "../../../core/contracts/result.ts";
import { ATTACHMENT, type Attachment, type ResultRecord, type StoredResult } from "../model/records.ts";
import type { Plan } from "../plan.ts";
import { attachmentsOf } from "./attachments.ts";
import { type Condition, conditionOf } from "./filter.ts";
import { unpackedLength } from "./packed.ts";
import { type ReadReply, withSearch } from "./search.ts";

export interface ResultSearch {
  after: number;
  limit: number;
  filter?: ResultFilter;
  /** In place of a filter. */
  caseIds?: string[];
}

export interface StoredPage {
  results: StoredResult[];
  more: boolean;
}

/** A page ends early at this many characters, so that it fits an RPC message and the Worker's memory. */
const PAGE_LENGTH = 3_000_000;
const WITH_CASE = `SELECT results.*, cases.body AS "case" FROM results JOIN cases USING (position)`;

type Row = ResultRecord & { case: string };

/** Finished results with their scores in full, and without the calls on the wire. */
export async function findResults(
  sql: SqlStorage,
  search: ResultSearch,
  { judge, repeats }: Plan,
  readReply: ReadReply,
): Promise<StoredPage> {
  const filter = search.caseIds ? repeatsOf(search.caseIds, repeats) : conditionOf(search.filter ?? {});
  const ofScores = (row: Row): Attachment[] =>
    judge !== null || row.scores.includes('"abridged"') ? attachmentsOf(sql, row.id, ATTACHMENT.exchange) : [];
  const finished = { ...filter, sql: `status != 'pending' AND ${filter.sql}` };
  return readPage(sql, search, await withSearch(sql, finished, search.filter?.search, readReply, search), ofScores);
}

/** Every row, pending ones and extra attempts too, for a run that scores them anew. */
export function allRows(sql: SqlStorage, search: ResultSearch): StoredPage {
  return readPage(sql, search, { sql: "1", values: [] }, () => []);
}

export function findResult(sql: SqlStorage, id: number): StoredResult | null {
  const [row] = sql.exec<Row>(`${WITH_CASE} WHERE id = ?`, id).toArray();
  return row ? { ...row, attachments: attachmentsOf(sql, id) } : null;
}

export function rowCount(sql: SqlStorage): number {
  return sql.exec<{ count: number }>("SELECT coalesce(max(id) + 1, 0) AS count FROM results").one().count;
}

/** By their ids, which follow from the cases' positions, since a search by position would scan the whole run. */
function repeatsOf(caseIds: string[], repeats: number): Condition {
  const offsets = Array.from({ length: repeats }, (_, offset) => offset);
  return {
    sql: `id IN (SELECT position * ? + repeat.value FROM cases CROSS JOIN json_each(?) AS repeat
      WHERE case_id IN (SELECT value FROM json_each(?)))`,
    values: [repeats, JSON.stringify(offsets), JSON.stringify(caseIds)],
  };
}

function readPage(
  sql: SqlStorage,
  search: ResultSearch,
  where: Condition,
  wantedAttachments: (row: Row) => Attachment[],
): StoredPage {
  const query = `SELECT id FROM results WHERE id > ? AND ${where.sql} ORDER BY id LIMIT ?`;
  const ids = [...sql.exec(query, search.after, ...where.values, search.limit + 1).raw()].flat();
  const results: StoredResult[] = [];
  let length = 0;
  const wanted = JSON.stringify(ids.slice(0, search.limit));
  for (const row of sql.exec<Row>(`${WITH_CASE} WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id`, wanted)) {
    const attachments = wantedAttachments(row);
    results.push({ ...row, attachments });
    length += row.case.length + row.scores.length + unpackedLength(row.reply);
    for (const { body } of attachments) length += unpackedLength(body);
    if (length > PAGE_LENGTH) break;
  }
  return { results, more: ids.length > results.length };
}

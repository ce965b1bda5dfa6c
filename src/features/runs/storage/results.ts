import type { ResultFilter } from "../../../core/contracts/result.ts";
import { ATTACHMENT, type Attachment, type ResultRecord, type StoredResult } from "../model/records.ts";
import { attachmentsOf } from "./attachments.ts";
import { repeatIds } from "./extra-attempts.ts";
import { conditionOf } from "./filter.ts";
import { unpackedLength } from "./packed.ts";
import { type ReadReply, withSearch } from "./search.ts";
import { after, allOf, type Clause, type Tables, withIds } from "./tables.ts";
import { readResults } from "./unstarted.ts";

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
const COLUMNS = `id, position, repeat, extra, status, latency_ms, tokens, cost_usd, judge_cost_usd, error, scores, work,
  output, reply`;
const FINISHED: Clause = { sql: "status != 'pending'", values: [] };

/** Finished results with their scores in full, and without the calls on the wire. */
export async function findResults(tables: Tables, search: ResultSearch, readReply: ReadReply): Promise<StoredPage> {
  const { sql, plan, cases } = tables;
  const filter = search.caseIds
    ? withIds(repeatIds(cases.positionsOf(search.caseIds).values(), plan.repeats))
    : conditionOf(search.filter ?? {}, cases);
  const where = await withSearch(tables, allOf(FINISHED, filter), search.filter?.search, readReply, search);
  return readPage(tables, search, [where], ({ id, scores }) =>
    plan.judge !== null || scores.includes('"abridged"') ? attachmentsOf(sql, id, ATTACHMENT.exchange) : [],
  );
}

/** Every result, pending ones and extra attempts too, for a run that scores them anew. */
export function allRows(tables: Tables, search: ResultSearch): StoredPage {
  return readPage(tables, search, [], () => []);
}

export function findResult(tables: Tables, id: number): StoredResult | null {
  const [row] = readResults<ResultRecord>(tables, COLUMNS, withIds([id])).toArray();
  return row ? { ...row, case: tables.cases.body(row.position), attachments: attachmentsOf(tables.sql, id) } : null;
}

function readPage(
  tables: Tables,
  search: ResultSearch,
  where: Clause[],
  wantedAttachments: (row: ResultRecord) => Attachment[],
): StoredPage {
  const ids = [
    ...readResults(tables, "id", allOf(after(search.after), ...where), search.limit + 1).raw<[number]>(),
  ].flat();
  const results: StoredResult[] = [];
  let length = 0;
  for (const row of readResults<ResultRecord>(tables, COLUMNS, withIds(ids.slice(0, search.limit)))) {
    const result = { ...row, case: tables.cases.body(row.position), attachments: wantedAttachments(row) };
    results.push(result);
    length += result.case.length + row.scores.length + unpackedLength(row.reply);
    for (const { body } of result.attachments) length += unpackedLength(body);
    if (length > PAGE_LENGTH) break;
  }
  return { results, more: ids.length > results.length };
}

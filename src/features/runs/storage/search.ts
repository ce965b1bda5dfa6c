import { asText } from "../../../core/json.ts";
import { LIMITS } from "../../../core/limits.ts";
import { searchable } from "../../../core/search/searchable.ts";
import type { Env } from "../../../platform/env.ts";
import type { Packed } from "../model/records.ts";
import { type AnswerRecord, SEARCHED_LENGTH } from "../model/records.ts";
import type { Plan } from "../plan.ts";
import type { Condition } from "./filter.ts";
import { lengthInR2, runPrefix, unpack } from "./packed.ts";

export type ReadReply = (packed: Packed<AnswerRecord>) => Promise<AnswerRecord>;

type Texts = [
  id: number,
  caseId: string,
  input: string,
  output: string | null,
  body: string | null,
  reply: string | null,
];

/** A text that may have been cut comes with the record that holds all of it. */
const TEXTS = `SELECT id, case_id, input, output, iif(octet_length(input) >= ${SEARCHED_LENGTH}, body, NULL),
  iif(octet_length(output) >= ${SEARCHED_LENGTH}, reply, NULL) FROM results JOIN cases USING (position)`;

export function replyReader(env: Env, plan: Plan): ReadReply {
  return (packed) => unpack(env, runPrefix(plan.scope, plan.id), packed);
}

/**
 * Narrows a condition to the results whose case id, input or answer holds `search`, stopping once a page is full.
 * SQLite cannot: it folds only ASCII, and the longest answers are in R2.
 */
export async function withSearch(
  sql: SqlStorage,
  where: Condition,
  search: string | undefined,
  readReply: ReadReply,
  { after, limit }: { after: number; limit: number } = { after: -1, limit: LIMITS.scores },
): Promise<Condition> {
  if (!search) return where;
  const wanted = searchable(search);
  const has = (text: string | null): boolean => text !== null && searchable(text).includes(wanted);
  const found: number[] = [];
  // Each query is read to its end, as an abandoned cursor holds the database open. So they start small and grow.
  for (let from = after, size = limit + 1; found.length <= limit; size *= 4) {
    const inR2: [id: number, reply: string][] = [];
    const query = `${TEXTS} WHERE id > ? AND ${where.sql} ORDER BY id LIMIT ?`;
    let read = 0;
    for (const [id, caseId, input, output, body, reply] of sql.exec(query, from, ...where.values, size).raw<Texts>()) {
      if (has(output) || has(input) || has(caseId) || (body && has(asText(JSON.parse(body).input)))) found.push(id);
      else if (reply && lengthInR2(reply) > 0) inR2.push([id, reply]);
      else if (reply && has((JSON.parse(reply) as AnswerRecord).answer.actual_output)) found.push(id);
      [from, read] = [id, read + 1];
    }
    for (const [id, reply] of inR2) if (has((await readReply(reply)).answer.actual_output)) found.push(id);
    if (read < size) break;
  }
  // A byte for each id fits SQLite's 2 MB for a value, which a list of ids would not.
  const marks = new Uint8Array(found.reduce((most, id) => Math.max(most, id), 0) + 1);
  for (const id of found) marks[id] = 1;
  return {
    sql: `id < ${marks.length} AND substr(?, id + 1, 1) = x'01' AND ${where.sql}`,
    values: [marks.buffer, ...where.values],
  };
}

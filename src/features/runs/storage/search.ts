import { asText } from "../../../core/json.ts";
import { LIMITS } from "../../../core/limits.ts";
import { searchable } from "../../../core/search/searchable.ts";
import type { Env } from "../../../platform/env.ts";
import type { Packed } from "../model/records.ts";
import { type AnswerRecord, SEARCHED_LENGTH } from "../model/records.ts";
import type { Plan } from "../plan.ts";
import { lengthInR2, runPrefix, unpack } from "./packed.ts";
import { after, allOf, among, type Clause, type Tables } from "./tables.ts";
import { readResults } from "./unstarted.ts";

export type ReadReply = (packed: Packed<AnswerRecord>) => Promise<AnswerRecord>;

type Texts = [id: number, position: number, output: string | null, reply: string | null];

/** An answer that may have been cut comes with the record that holds all of it. */
const TEXTS = `id, position, output, iif(octet_length(output) >= ${SEARCHED_LENGTH}, reply, NULL)`;

export function replyReader(env: Env, plan: Plan): ReadReply {
  return (packed) => unpack(env, runPrefix(plan.scope, plan.id), packed);
}

/**
 * Narrows a condition to the results whose case id, input or answer holds `search`, stopping once a page is full.
 * SQLite cannot: it folds only ASCII, and the longest answers are in R2.
 */
export async function withSearch(
  tables: Tables,
  where: Clause,
  search: string | undefined,
  readReply: ReadReply,
  { after: cursor, limit }: { after: number; limit: number } = { after: -1, limit: LIMITS.scores },
): Promise<Clause> {
  if (!search) return where;
  const wanted = searchable(search);
  const has = (text: string | null): boolean => text !== null && searchable(text).includes(wanted);
  const caseHas = (position: number): boolean => {
    const { id, input } = tables.cases.head(position);
    return has(input) || has(id) || (input.length >= SEARCHED_LENGTH && has(asText(tables.cases.at(position).input)));
  };
  const found: number[] = [];
  // Each query is read to its end, as an abandoned cursor holds the database open. So they start small and grow.
  for (let from = cursor, size = limit + 1; found.length <= limit; size *= 4) {
    const inR2: [id: number, reply: string][] = [];
    const rows = readResults(tables, TEXTS, allOf(after(from), where), size).raw<Texts>();
    let read = 0;
    for (const [id, position, output, reply] of rows) {
      if (has(output) || caseHas(position)) found.push(id);
      else if (reply && lengthInR2(reply) > 0) inR2.push([id, reply]);
      else if (reply && has((JSON.parse(reply) as AnswerRecord).answer.actual_output)) found.push(id);
      [from, read] = [id, read + 1];
    }
    for (const [id, reply] of inR2) if (has((await readReply(reply)).answer.actual_output)) found.push(id);
    if (read < size) break;
  }
  return allOf(among("id", found), where);
}

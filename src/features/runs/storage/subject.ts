import type { Subject } from "../../../core/scoring/index.ts";
import type { Env } from "../../../platform/env.ts";
import type { AnswerRecord, Packed, ResultRecord } from "../model/records.ts";
import { runPrefix, unpack } from "./packed.ts";
import type { RunStore } from "./run-store.ts";
import { withIds } from "./tables.ts";

/** A stored result as evaluators see it. `null` if it has no answer. */
export async function storedSubject(env: Env, { sql, plan, cases }: RunStore, id: number): Promise<Subject | null> {
  const query = "SELECT position, reply FROM results WHERE id = ? AND output IS NOT NULL";
  const [row] = sql.exec<Pick<ResultRecord, "position" | "reply">>(query, id).toArray();
  if (!row?.reply) return null;
  const item = cases.at(row.position);
  const { answer, transcript } = await unpack(env, runPrefix(plan.scope, plan.id), row.reply);
  return { case: item, answer, transcript };
}

/** Those of the results that have one, in a single query, and one at a time in memory if they are in R2. */
export async function* storedAnswers(
  env: Env,
  { sql, plan }: RunStore,
  ids: number[],
): AsyncGenerator<[id: number, Subject["answer"]]> {
  const where = withIds(ids);
  const query = `SELECT id, reply FROM results WHERE ${where.sql} AND output IS NOT NULL AND reply IS NOT NULL`;
  const prefix = runPrefix(plan.scope, plan.id);
  const rows = [...sql.exec(query, ...where.values).raw<[number, Packed<AnswerRecord>]>()];
  for (const [id, reply] of rows) yield [id, (await unpack(env, prefix, reply)).answer];
}

/** For a result with no answer: its case, and its error's code in place of one. */
export function storedFailure({ sql, cases }: RunStore, id: number): { case: Subject["case"]; answer: string } {
  const query = "SELECT position, coalesce(error ->> 'code', 'an error') AS code FROM results WHERE id = ?";
  const { position, code } = sql.exec<{ position: number; code: string }>(query, id).one();
  return { case: cases.at(position), answer: code };
}

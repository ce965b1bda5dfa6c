import type { Subject } from "../../../core/scoring/index.ts";
import type { Env } from "../../../platform/env.ts";
import type { ResultRecord } from "../model/records.ts";
import { runPrefix, unpack } from "./packed.ts";
import type { RunStore } from "./run-store.ts";

/** A stored result as evaluators see it. `null` if it has no answer. */
export async function storedSubject(env: Env, { sql, plan, cases }: RunStore, id: number): Promise<Subject | null> {
  const query = "SELECT position, reply FROM results WHERE id = ? AND output IS NOT NULL";
  const [row] = sql.exec<Pick<ResultRecord, "position" | "reply">>(query, id).toArray();
  if (!row?.reply) return null;
  const item = cases.at(row.position);
  const { answer, transcript } = await unpack(env, runPrefix(plan.scope, plan.id), row.reply);
  return { case: item, answer, transcript };
}

/** For a result with no answer: its case, and its error's code in place of one. */
export function storedFailure({ sql, cases }: RunStore, id: number): { case: Subject["case"]; answer: string } {
  const query = "SELECT position, coalesce(error ->> 'code', 'an error') AS code FROM results WHERE id = ?";
  const { position, code } = sql.exec<{ position: number; code: string }>(query, id).one();
  return { case: cases.at(position), answer: code };
}

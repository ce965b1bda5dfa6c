import type { Scrubber } from "../../../core/credentials/scrub.ts";
import type { Env } from "../../../platform/env.ts";
import { maskFile } from "../../../platform/files.ts";
import { keyInR2 } from "./packed.ts";

/** The columns that may quote a call. All but `output` hold JSON, and the last of each table may point to R2. */
const TABLES = { results: ["output", "error", "scores", "work", "reply"], evidence: ["body"] } as const;
const ROWS_AT_ONCE = 50;

type Row = { id: number } & Record<string, string | number | null>;

/** Masks secrets in all that a run has stored of its calls. It notes how far it is, since a large run may need several goes. */
export async function maskStored(
  env: Env,
  prefix: string,
  { sql, kv }: DurableObjectStorage,
  scrubber: Scrubber,
): Promise<void> {
  for (const [table, columns] of Object.entries(TABLES)) {
    const progress = `masked:${table}`;
    for (;;) {
      const query = `SELECT id, ${columns.join()} FROM ${table} WHERE id > ? ORDER BY id LIMIT ${ROWS_AT_ONCE}`;
      const rows = sql.exec<Row>(query, kv.get<number>(progress) ?? -1).toArray();
      if (rows.length === 0) break;
      for (const row of rows) {
        for (const column of columns) {
          const text = row[column];
          if (typeof text !== "string") continue;
          const key = column === "output" ? null : keyInR2(prefix, text);
          if (key) await maskFile(env, key, scrubber);
          const masked = column === "output" ? scrubber.text(text) : JSON.stringify(scrubber.json(JSON.parse(text)));
          if (masked !== text) sql.exec(`UPDATE ${table} SET ${column} = ? WHERE id = ?`, masked, row.id);
        }
      }
      kv.put(progress, rows.at(-1)?.id);
      // Lets the writes so far be committed.
      await scheduler.wait(0);
    }
  }
}

import { eq, getTableColumns, type Placeholder, sql } from "drizzle-orm";
import { chunks, type ShardDatabase, traces } from "./schema.ts";

export type Statements = ReturnType<typeof prepare>;

/** A late span changes none of these. */
const FIXED = ["id", "source", "marks"];
/** These are worked out anew from all spans. In any other column, `null` says that the new spans leave it as it is. */
const TOTALS = ["inputTokens", "outputTokens", "totalTokens", "cost_usd"];

function placeholders<Name extends string>(names: Name[]): Record<Name, Placeholder> {
  return Object.fromEntries(names.map((name: string) => [name, sql.placeholder(name)])) as Record<Name, Placeholder>;
}

/** The statements of ingest, built once: building one takes longer than running it. */
export function prepare(db: ShardDatabase) {
  const columns = getTableColumns(traces);
  const { id, position, start, bytes, chunkIds, hasRoot, summary } = columns;
  const changes = Object.entries(columns)
    .filter(([name]) => !FIXED.includes(name))
    .map(([name, column]) => {
      const sent = sql`excluded.${sql.identifier(column.name)}`;
      return [name, TOTALS.includes(name) ? sent : sql`coalesce(${sent}, ${column})`];
    });
  return {
    known: db
      .select({ id, position, start, bytes, chunkIds, hasRoot, summary })
      .from(traces)
      .where(sql`${id} in (select value from json_each(${sql.placeholder("ids")}))`)
      .prepare(),
    holder: db
      .select({ position })
      .from(traces)
      .where(eq(position, sql.placeholder("wanted")))
      .prepare(),
    addChunk: db
      .insert(chunks)
      .values(placeholders(["receivedAt", "traceIds", "spans"]))
      .returning({ id: chunks.id })
      .prepare(),
    saveTrace: db
      .insert(traces)
      .values(placeholders(Object.keys(columns) as (keyof typeof columns)[]))
      .onConflictDoUpdate({ target: id, set: Object.fromEntries(changes) })
      .prepare(),
  };
}

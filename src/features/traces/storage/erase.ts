import { and, eq, gt } from "drizzle-orm";
import { isAmong, packLines, readLines, traceOfLine } from "./chunks.ts";
import { chunks, type ShardDatabase, scores, traces } from "./schema.ts";

/** So that ingest goes on between the steps of a large deletion. */
const TRACES_IN_A_STEP = 200;
const CHUNKS_IN_A_STEP = 50;

/** Removes the traces with their scores, and writes the chunks that they share with others anew. */
export function eraseTraces(db: ShardDatabase, ids: string[]): number {
  const removed = db.delete(traces).where(isAmong(traces.id, ids)).returning({ chunkIds: traces.chunkIds }).all();
  db.delete(scores).where(isAmong(scores.traceId, ids)).run();
  const erased = new Set(ids);
  const touched = isAmong(chunks.id, [...new Set(removed.flatMap(({ chunkIds }) => chunkIds))]);
  for (const chunk of db.select({ id: chunks.id, traceIds: chunks.traceIds }).from(chunks).where(touched).all()) {
    const itself = eq(chunks.id, chunk.id);
    const traceIds = chunk.traceIds.filter((id) => !erased.has(id));
    if (traceIds.length === 0) {
      db.delete(chunks).where(itself).run();
      continue;
    }
    const spans = packLines(readLines(db, chunk.id).filter((line) => !erased.has(traceOfLine(line))));
    db.update(chunks).set({ traceIds, spans }).where(itself).run();
  }
  return removed.length;
}

/** One step. `next` is where the following one starts, if there is more. */
export function eraseUser(db: ShardDatabase, userId: string, after: number): { deleted: number; next: number | null } {
  const rows = db
    .select({ id: traces.id, position: traces.position })
    .from(traces)
    .where(and(gt(traces.position, after), eq(traces.user_id, userId)))
    .orderBy(traces.position)
    .limit(TRACES_IN_A_STEP)
    .all();
  const ids = rows.map(({ id }) => id);
  return { deleted: eraseTraces(db, ids), next: rows[TRACES_IN_A_STEP - 1]?.position ?? null };
}

/** One step; returns whether there may be more. Age counts from arrival, which no sender's clock can get wrong. */
export function eraseOlder(db: ShardDatabase, before: number): boolean {
  const { id, receivedAt, traceIds } = chunks;
  const oldest = db.select({ receivedAt, traceIds }).from(chunks).orderBy(id).limit(CHUNKS_IN_A_STEP).all();
  const expired = oldest.filter((chunk) => chunk.receivedAt < before);
  const ids = expired.flatMap((chunk) => chunk.traceIds);
  if (ids.length > 0) eraseTraces(db, ids);
  return expired.length === CHUNKS_IN_A_STEP;
}

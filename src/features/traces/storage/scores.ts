import { createHash } from "node:crypto";
import { and, eq, gt, gte, isNotNull, max, ne, or } from "drizzle-orm";
import type { ResultStatus, Score } from "../../../core/contracts/score.ts";
import type { TraceConditions, TraceScores } from "../../../core/contracts/trace.ts";
import { isAmong } from "./chunks.ts";
import { conditionOf } from "./filter.ts";
import { chunks, type ShardDatabase, scores, traces } from "./schema.ts";

/** A monitor's look at the log of arrivals. */
export interface ArrivalQuery {
  monitorId: string;
  filter: TraceConditions & { from?: string };
  sampleRate: number;
  /** The last chunk that it has been through. */
  after: number;
  /** A trace with a span that came later than this has not settled. */
  settledBefore: number;
  /** Left out, it takes traces with or without their root. */
  hasRoot?: boolean;
  retriesErrors: boolean;
}

export interface Arrivals {
  due: { id: string; receivedAt: number }[];
  after: number;
  hasMore: boolean;
  /** When a trace that matches last came, sampled or not. */
  lastAt: number;
}

const CHUNKS_IN_A_LOOK = 200;
const ENOUGH_TRACES = 50;
/** A row holds 2 MB, and a judge's prompt repeats the trace. */
const LONGEST_SCORES = 400_000;

/** A trace is due at its last chunk. If a late span brings it up again, its mark keeps it from being scored twice. */
export function findArrivals(db: ShardDatabase, query: ArrivalQuery): Arrivals {
  const { monitorId, filter, settledBefore, hasRoot } = query;
  const log = db
    .select({ id: chunks.id, receivedAt: chunks.receivedAt, traceIds: chunks.traceIds })
    .from(chunks)
    .where(and(gt(chunks.id, query.after), gte(chunks.receivedAt, filter.from ? Date.parse(filter.from) : 0)))
    .orderBy(chunks.id)
    .limit(CHUNKS_IN_A_LOOK)
    .all();
  // Health checks and the like are traced too, and have nothing to do with a model.
  const isAboutAnswers = or(isNotNull(traces.input), ne(traces.actual_output, ""), isNotNull(traces.model));
  const arrivals: Arrivals = { due: [], after: query.after, hasMore: log.length === CHUNKS_IN_A_LOOK, lastAt: 0 };
  for (const { id: chunkId, receivedAt, traceIds } of log) {
    if (receivedAt > settledBefore) return { ...arrivals, hasMore: false };
    if (arrivals.due.length >= ENOUGH_TRACES) return { ...arrivals, hasMore: true };
    const rows = db
      .select({ id: traces.id, chunkIds: traces.chunkIds, marks: traces.marks, hasRoot: traces.hasRoot })
      .from(traces)
      .where(and(isAmong(traces.id, traceIds), conditionOf(filter), isAboutAnswers))
      .all();
    for (const { id, chunkIds, marks, ...row } of rows) {
      const isOpen = marks[monitorId] === undefined || (query.retriesErrors && marks[monitorId] === "errored");
      const isDue = isOpen && chunkIds.at(-1) === chunkId && row.hasRoot === (hasRoot ?? row.hasRoot);
      if (isDue && shareOf(monitorId, id) < query.sampleRate) arrivals.due.push({ id, receivedAt });
    }
    arrivals.after = chunkId;
    if (rows.length > 0) arrivals.lastAt = receivedAt;
  }
  return arrivals;
}

/** From 0 to 1, and the same at every look. */
function shareOf(monitorId: string, traceId: string): number {
  return createHash("sha256").update(`${monitorId}/${traceId}`).digest().readUInt32BE() / 2 ** 32;
}

export function lastChunkId(db: ShardDatabase): number {
  return (
    db
      .select({ id: max(chunks.id) })
      .from(chunks)
      .get()?.id ?? 0
  );
}

/** Returns the mark that it replaces, or `"refused"` if the trace is gone or has its scores already. */
export function saveScores(
  db: ShardDatabase,
  traceId: string,
  { monitor_id: monitorId, status, scores: whole }: TraceScores,
): ResultStatus | "refused" | null {
  const marks = db.select({ marks: traces.marks }).from(traces).where(eq(traces.id, traceId)).get()?.marks;
  const before = marks?.[monitorId] ?? null;
  if (!marks || (before && before !== "errored")) return "refused";
  db.update(traces)
    .set({ marks: { ...marks, [monitorId]: status } })
    .where(eq(traces.id, traceId))
    .run();
  const kept = JSON.stringify(whole).length <= LONGEST_SCORES ? whole : abridged(whole);
  db.insert(scores)
    .values({ traceId, monitorId, scores: kept })
    .onConflictDoUpdate({ target: [scores.traceId, scores.monitorId], set: { scores: kept } })
    .run();
  return before;
}

function abridged(whole: Record<string, Score>): Record<string, Score> {
  const short = ({ status, value, reason, code }: Score): Score => ({
    status,
    value,
    code,
    reason: reason.slice(0, 2_000),
  });
  return Object.fromEntries(Object.entries(whole).map(([id, score]) => [id, short(score)]));
}

export function readScores(db: ShardDatabase, traceId: string): TraceScores[] {
  return db
    .select({ monitorId: scores.monitorId, scores: scores.scores, marks: traces.marks })
    .from(scores)
    .innerJoin(traces, eq(traces.id, scores.traceId))
    .where(eq(scores.traceId, traceId))
    .all()
    .map(({ monitorId, scores, marks }) => ({ monitor_id: monitorId, status: marks[monitorId] ?? "unscored", scores }));
}

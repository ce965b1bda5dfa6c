import { DurableObject } from "cloudflare:workers";
import { drizzle } from "drizzle-orm/durable-sqlite";
import { migrate } from "drizzle-orm/durable-sqlite/migrator";
import migrations from "../../../../migrations/trace/migrations.js";
import type { TraceFilter, TraceScores } from "../../../core/contracts/trace.ts";
import type { ChartCell } from "../../../core/traces/chart.ts";
import type { Env } from "../../../platform/env.ts";
import { type Appended, appendSpans, type IncomingSpan } from "./append.ts";
import { readSpans } from "./chunks.ts";
import { eraseOlder, eraseTraces, eraseUser } from "./erase.ts";
import { chartCells, heldAmong, listRows, type Place, type PlacedRow } from "./rows.ts";
import type { ShardDatabase } from "./schema.ts";
import { type ArrivalQuery, type Arrivals, findArrivals, lastChunkId, readScores, saveScores } from "./scores.ts";

declare module "../../../platform/env.ts" {
  interface Env {
    TRACE_SHARDS: DurableObjectNamespace<TraceShardObject>;
    /** The size at which a shard takes no new traces. */
    TRACE_SHARD_BYTES?: string;
  }
}

/** An object holds 10 GB. The rest is for late spans and scores. */
const FULL_BYTES = 2_000_000_000;

export interface Swept {
  bytes: number;
  hasMore: boolean;
  /** It was full and is now empty, so nothing will ever be in it again. */
  isSpent: boolean;
}

/** Some of a project's traces, each with all of its spans. A reply leaves only once its writes are on disk. */
export class TraceShardObject extends DurableObject<Env> {
  readonly #db = drizzle(this.ctx.storage);
  #migrated: Promise<void> | undefined;

  append(spans: IncomingSpan[]): Promise<Appended> {
    return this.#use((db) => appendSpans(db, spans, this.#isFull()));
  }

  read(traceId: string, settledBefore?: number): Promise<{ spans: string; monitors: TraceScores[] } | null> {
    return this.#use((db) => {
      const spans = readSpans(db, traceId, settledBefore);
      return spans ? { spans, monitors: readScores(db, traceId) } : null;
    });
  }

  holds(ids: string[]): Promise<string[]> {
    return this.#use((db) => heldAmong(db, ids));
  }

  arrivals(query: ArrivalQuery): Promise<Arrivals> {
    return this.#use((db) => findArrivals(db, query));
  }

  lastChunk(): Promise<number> {
    return this.#use(lastChunkId);
  }

  saveScores(traceId: string, scores: TraceScores): Promise<ReturnType<typeof saveScores>> {
    return this.#use((db) => saveScores(db, traceId, scores));
  }

  list(filter: TraceFilter, before: Place | null, limit: number): Promise<PlacedRow[]> {
    return this.#use((db) => listRows(db, filter, before, limit));
  }

  chart(filter: TraceFilter, stepMs: number): Promise<ChartCell[]> {
    return this.#use((db) => chartCells(db, filter, stepMs));
  }

  erase(traceId: string): Promise<number> {
    return this.#use((db) => eraseTraces(db, [traceId]));
  }

  eraseUser(userId: string, after: number): Promise<ReturnType<typeof eraseUser>> {
    return this.#use((db) => eraseUser(db, userId, after));
  }

  sweep(expiredBefore: number): Promise<Swept> {
    return this.#use((db) => {
      const hasMore = expiredBefore > 0 && eraseOlder(db, expiredBefore);
      const isEmpty = lastChunkId(db) === 0;
      return { bytes: isEmpty ? 0 : this.ctx.storage.sql.databaseSize, hasMore, isSpent: isEmpty && this.#isFull() };
    });
  }

  async destroy(): Promise<void> {
    this.#migrated = undefined;
    await this.ctx.storage.deleteAll();
  }

  /** For good, even once it shrinks: a trace that was passed on must not begin here too. */
  #isFull(): boolean {
    const { kv, sql } = this.ctx.storage;
    if (kv.get("full")) return true;
    if (sql.databaseSize <= Number(this.env.TRACE_SHARD_BYTES || FULL_BYTES)) return false;
    kv.put("full", true);
    return true;
  }

  async #use<Result>(work: (db: ShardDatabase) => Result): Promise<Result> {
    this.#migrated ??= migrate(this.#db, migrations);
    await this.#migrated;
    return this.ctx.storage.transactionSync(() => work(this.#db));
  }
}

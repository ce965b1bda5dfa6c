import type { Env } from "../../../platform/env.ts";
import { type Meter, usage } from "./meter.ts";

type Call = (method: string, values: unknown[], proceed: (values?: unknown[]) => unknown) => unknown;

const QUEUE_OPERATION_BYTES = 64_000;
const realStatements = new WeakMap<object, unknown>();
const unread: SqlStorageCursor<Record<string, SqlStorageValue>>[] = [];

export function meteredEnv(env: Env, meter: Meter): Env {
  const namespaces = Object.entries(env).filter(([, binding]) => binding?.constructor.name.endsWith("Namespace"));
  return {
    ...env,
    ...Object.fromEntries(namespaces.map(([name, namespace]) => [name, meteredNamespace(namespace, meter)])),
    // Calls then take the global `fetch`, as on Cloudflare.
    NETWORK: undefined,
    DB: meteredDatabase(env.DB, meter),
    FILES: intercept(env.FILES, (method, _values, proceed) => {
      if (method !== "delete") usage.totals[method === "get" || method === "head" ? "r2Reads" : "r2Writes"] += 1;
      return meter.connect(async () => proceed());
    }),
    CHUNKS: intercept(env.CHUNKS, (_method, [message], proceed) => {
      const bytes = Buffer.byteLength(JSON.stringify(message));
      meter.check("messageBytes", bytes);
      // Written, read and deleted.
      usage.totals.queueOperations += 3 * Math.ceil(bytes / QUEUE_OPERATION_BYTES);
      return meter.connect(async () => proceed());
    }),
  };
}

export function meterStorage(storage: DurableObjectStorage, meter: Meter): void {
  const exec = storage.sql.exec.bind(storage.sql);
  const setAlarm = storage.setAlarm.bind(storage);
  storage.sql.exec = ((query, ...values) => {
    meter.checkRow(values);
    const cursor = exec(query, ...values);
    // A cursor knows its counts only once it has been read, which its statement's caller does before yielding.
    if (unread.push(cursor) === 1) queueMicrotask(countCursors);
    return cursor;
  }) as SqlStorage["exec"];
  storage.setAlarm = (...values) => {
    usage.totals.rowsWritten += 1;
    return setAlarm(...values);
  };
}

function countCursors(): void {
  for (const { rowsRead, rowsWritten } of unread.splice(0)) {
    usage.totals.rowsRead += rowsRead;
    usage.totals.rowsWritten += rowsWritten;
  }
}

function meteredNamespace(namespace: DurableObjectNamespace, meter: Meter): DurableObjectNamespace {
  return intercept(namespace, (method, _values, proceed) => {
    if (!method.startsWith("get")) return proceed();
    return intercept(proceed() as object, (_method, _values, call) => {
      meter.spend("subrequests");
      return call();
    });
  });
}

function meteredDatabase(database: D1Database, meter: Meter): D1Database {
  function query(): void {
    usage.totals.d1Queries += 1;
    meter.spend("d1Queries");
    meter.spend("subrequests");
  }
  function metered(real: object): object {
    const statement = intercept(real, (method, values, proceed) => {
      if (method === "bind") meter.checkRow(values);
      else query();
      return method === "bind" ? metered(proceed() as object) : countRows(proceed());
    });
    realStatements.set(statement, real);
    return statement;
  }
  return intercept(database, (method, [statements], proceed) => {
    if (method === "prepare") return metered(proceed() as object);
    query();
    if (method !== "batch") return proceed();
    return countRows(proceed([(statements as object[]).map((each) => realStatements.get(each))]));
  });
}

/** D1 gives no counts for rows that are read as arrays. Those are a few lookups for each request. */
async function countRows(query: unknown): Promise<unknown> {
  const reply = await query;
  for (const result of [reply].flat() as (Partial<D1Response> | null)[]) {
    usage.totals.rowsRead += result?.meta?.rows_read ?? 0;
    usage.totals.rowsWritten += result?.meta?.rows_written ?? 0;
  }
  return reply;
}

function intercept<Target extends object>(target: Target, call: Call): Target {
  const methods = target as Record<string, (...values: unknown[]) => unknown>;
  return new Proxy(target, {
    get(_target, name: string) {
      if (typeof methods[name] !== "function") return methods[name];
      return (...values: unknown[]) => call(name, values, (changed = values) => methods[name]?.(...changed));
    },
  });
}

import type { Delivery, DeliveryAttempt } from "../../../core/contracts/automation.ts";
import type { Page, PageQuery } from "../../../core/contracts/common.ts";
import { LIMITS } from "../../../core/limits.ts";
import { newId } from "../../../platform/ids.ts";

export type Message = Pick<Delivery, "webhook_id" | "message_id" | "event_type" | "payload">;

export interface PendingDelivery {
  delivery: Delivery;
  dueAt: number;
  /** Since it was made or last sent again by hand. */
  failures: number;
}

type Row = Message &
  Pick<Delivery, "id" | "status" | "created_at"> & { attempts: string; due_at: number | null; failures: number };

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS deliveries (
    id TEXT PRIMARY KEY, webhook_id TEXT NOT NULL, message_id TEXT NOT NULL, event_type TEXT NOT NULL,
    created_at TEXT NOT NULL, due_at INTEGER, status TEXT NOT NULL DEFAULT 'pending',
    failures INTEGER NOT NULL DEFAULT 0, attempts TEXT NOT NULL DEFAULT '[]', payload TEXT NOT NULL,
    UNIQUE (webhook_id, message_id)
  );
  CREATE INDEX IF NOT EXISTS deliveries_by_webhook ON deliveries (webhook_id, id);
  CREATE INDEX IF NOT EXISTS deliveries_due ON deliveries (webhook_id, due_at, id) WHERE due_at IS NOT NULL`;

const ATTEMPTS_KEPT = 50;
/** A page crosses an RPC, which holds 32 MiB. */
const PAGE_CHARACTERS = 4_000_000;

/** A project's deliveries, in its object's SQLite. */
export class DeliveryLog {
  readonly #storage: DurableObjectStorage;
  #hasTable = false;

  constructor(storage: DurableObjectStorage) {
    this.#storage = storage;
  }

  /** A message that its webhook already has is not added again. */
  add({ webhook_id, message_id, event_type, payload }: Message): Delivery {
    this.#run(
      "INSERT OR IGNORE INTO deliveries (id, webhook_id, message_id, event_type, payload, created_at, due_at) VALUES (?, ?, ?, ?, ?, ?, ?)",
      [newId("dlv"), webhook_id, message_id, event_type, payload, new Date().toISOString(), Date.now()],
    );
    const added = this.#run("SELECT * FROM deliveries WHERE webhook_id = ? AND message_id = ?", [
      webhook_id,
      message_id,
    ]).one();
    this.#run(
      `DELETE FROM deliveries WHERE webhook_id = ?1 AND due_at IS NULL
         AND id <= (SELECT id FROM deliveries WHERE webhook_id = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?2)`,
      [webhook_id, LIMITS.deliveries],
    );
    return present(added);
  }

  /** The webhook's delivery that is due first. */
  next(webhookId: string): PendingDelivery | null {
    const query = "SELECT * FROM deliveries WHERE webhook_id = ? AND due_at IS NOT NULL ORDER BY due_at, id LIMIT 1";
    const [row] = this.#run(query, [webhookId]).toArray();
    return row?.due_at ? { delivery: present(row), dueAt: row.due_at, failures: row.failures } : null;
  }

  /** After a failure, `retryAt` is when to try again, or null to give up. */
  record({ id, attempts }: Delivery, attempt: DeliveryAttempt, retryAt: number | null): void {
    const ending = attempt.error ? "failed" : "delivered";
    const kept = JSON.stringify([...attempts, attempt].slice(-ATTEMPTS_KEPT));
    this.#run("UPDATE deliveries SET status = ?, due_at = ?, attempts = ?, failures = failures + ? WHERE id = ?", [
      retryAt === null ? ending : "pending",
      retryAt,
      kept,
      attempt.error ? 1 : 0,
      id,
    ]);
  }

  reopen(webhookId: string, id: string): Delivery | null {
    const query =
      "UPDATE deliveries SET status = 'pending', due_at = ?, failures = 0 WHERE webhook_id = ? AND id = ? RETURNING *";
    return this.#run(query, [Date.now(), webhookId, id]).toArray().map(present)[0] ?? null;
  }

  page(webhookId: string, { cursor, limit }: PageQuery): Page<Delivery> {
    const query = "SELECT * FROM deliveries WHERE webhook_id = ?1 AND (?2 IS NULL OR id < ?2) ORDER BY id DESC";
    const items: Delivery[] = [];
    let characters = 0;
    for (const row of this.#run(query, [webhookId, cursor || null])) {
      if (items.length === limit || characters > PAGE_CHARACTERS)
        return { items, next_cursor: items.at(-1)?.id ?? null };
      items.push(present(row));
      characters += row.payload.length;
    }
    return { items, next_cursor: null };
  }

  webhookIds(): string[] {
    return Array.from(this.#run("SELECT DISTINCT webhook_id FROM deliveries", []), (row) => row.webhook_id);
  }

  giveUp(webhookId: string): void {
    const query = "UPDATE deliveries SET status = 'failed', due_at = NULL WHERE webhook_id = ? AND due_at IS NOT NULL";
    this.#run(query, [webhookId]);
  }

  forget(webhookId: string): void {
    this.#run("DELETE FROM deliveries WHERE webhook_id = ?", [webhookId]);
  }

  #run(query: string, values: SqlStorageValue[]): SqlStorageCursor<Row> {
    if (!this.#hasTable) this.#storage.sql.exec(SCHEMA);
    this.#hasTable = true;
    return this.#storage.sql.exec<Row>(query, ...values);
  }
}

function present({ attempts, due_at, failures: _failures, ...row }: Row): Delivery {
  const next_attempt_at = due_at === null ? null : new Date(due_at).toISOString();
  return { ...row, attempts: JSON.parse(attempts), next_attempt_at };
}

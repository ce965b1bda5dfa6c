import { and, eq, inArray } from "drizzle-orm";
import type { EventType } from "../../core/contracts/automation.ts";
import type { Database, Statement } from "../db/database.ts";
import { outbox } from "../db/schema/outbox.ts";
import type { Env } from "../env.ts";
import type { Scope } from "../scope.ts";

export interface OutboxEvent {
  /** The same for the same happening, so that publishing it twice delivers it once. */
  id: string;
  type: EventType;
  data: object;
}

export interface PublishedEvent extends OutboxEvent {
  createdAt: string;
}

/** All that a publisher knows of the object that takes a project's events. */
interface OutboxConsumer extends Rpc.DurableObjectBranded {
  wake(scope: Scope): Promise<void>;
}

/** Well under D1's 100 bound parameters, since acknowledging binds every id. */
const EVENTS_PER_READ = 50;

export function outboxEntry(db: Database, scope: Scope, event: OutboxEvent): Statement {
  const row = { ...event, projectId: scope.projectId, createdAt: new Date().toISOString() };
  return db.insert(outbox).values(row).onConflictDoNothing();
}

/** Call it once the batch that holds the entries has been written. It does not wait for any delivery. */
export async function wakeOutbox(env: Env, scope: Scope): Promise<void> {
  const { AUTOMATION } = env as unknown as { AUTOMATION: DurableObjectNamespace<OutboxConsumer> };
  await AUTOMATION.getByName(scope.projectId).wake(scope);
}

/** The oldest events. They come again until they are acknowledged. */
export function readOutbox(db: Database, scope: Scope): Promise<PublishedEvent[]> {
  return db
    .select()
    .from(outbox)
    .where(eq(outbox.projectId, scope.projectId))
    .orderBy(outbox.createdAt)
    .limit(EVENTS_PER_READ);
}

export async function acknowledgeEvents(db: Database, scope: Scope, events: OutboxEvent[]): Promise<void> {
  const ids = events.map((event) => event.id);
  await db.delete(outbox).where(and(eq(outbox.projectId, scope.projectId), inArray(outbox.id, ids)));
}

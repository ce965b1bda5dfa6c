import { and, eq, type SQL, sql } from "drizzle-orm";
import { type Database, database, type Statement } from "../db/database.ts";
import { secrets } from "../db/schema/secrets.ts";
import type { Env } from "../env.ts";
import type { Scope } from "../scope.ts";
import { seal, unseal } from "./cipher.ts";
import { masterKeys } from "./master-key.ts";

/** The name of the row that says where an owner's secrets may go. It is sealed like them, but is no secret. */
export const DESTINATIONS = "destinations";
/** The name of the row that holds the key of `sealText`. Nobody typed that either. */
export const TEXT_KEY = "text key";

/** A stored record whose credentials have become secrets. */
export interface Protected<Kept> {
  kept: Kept;
  /** To be masked wherever they were echoed. */
  secrets: string[];
  writes: Statement[];
}

/** Statements that set or replace the named secrets of `owner`, and leave its others alone. */
export async function secretWrites(
  env: Env,
  scope: Scope,
  owner: string,
  values: Record<string, string>,
): Promise<Statement[]> {
  const db = database(env);
  const [current] = masterKeys(env);
  const target = [secrets.projectId, secrets.owner, secrets.name];
  const statements: Statement[] = [];
  for (const [name, value] of Object.entries(values)) {
    const place = { projectId: scope.projectId, owner, name };
    const sealed = await seal(current, place, value);
    statements.push(
      db
        .insert(secrets)
        .values({ ...place, ...sealed })
        .onConflictDoUpdate({ target, set: sealed }),
    );
  }
  return statements;
}

/** One statement that removes the named secrets of `owner`, or all of them. */
export function secretDeletes(db: Database, scope: Scope, owner: string, names?: string[]): Statement {
  const named = names && sql`${secrets.name} in (select value from json_each(${JSON.stringify(names)}))`;
  return db.delete(secrets).where(and(ownedBy(scope, owner), named));
}

/** One statement that removes the secrets of every owner whose name starts with `prefix`. */
export function secretDeletesUnder(db: Database, scope: Scope, prefix: string): Statement {
  return db
    .delete(secrets)
    .where(and(eq(secrets.projectId, scope.projectId), sql`instr(${secrets.owner}, ${prefix}) = 1`));
}

export async function readSecrets(env: Env, scope: Scope, owner: string): Promise<Record<string, string>> {
  const rows = await database(env).select().from(secrets).where(ownedBy(scope, owner));
  const keys = masterKeys(env);
  // Without a prototype, a secret that is missing is missing even when it is named "constructor".
  const values: Record<string, string> = Object.create(null);
  for (const row of rows) values[row.name] = await unseal(keys, row);
  return values;
}

function ownedBy(scope: Scope, owner: string): SQL | undefined {
  return and(eq(secrets.projectId, scope.projectId), eq(secrets.owner, owner));
}

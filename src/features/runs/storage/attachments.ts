import type { Attachment } from "../model/records.ts";

// Each result owns a range of row ids. An index on the result would double the billed writes.
const RANGE = 2 ** 24;
const OF_RESULT = `id BETWEEN ?1 * ${RANGE} AND ?1 * ${RANGE} + ${RANGE - 1}`;

type Row = Attachment & Record<string, string>;

/** Replaces the result's attachment of the same name. */
export function saveAttachment(sql: SqlStorage, result: number, { name, body }: Attachment): void {
  sql.exec(
    `INSERT OR REPLACE INTO evidence
     SELECT coalesce(max(id) FILTER (WHERE name = ?2), max(id) + 1, ?1 * ${RANGE}), ?2, ?3
     FROM evidence WHERE ${OF_RESULT}`,
    result,
    name,
    body,
  );
}

export function attachmentNamed(sql: SqlStorage, result: number, name: string): string | null {
  const query = `SELECT body FROM evidence WHERE ${OF_RESULT} AND name = ?2`;
  return sql.exec<Row>(query, result, name).toArray()[0]?.body ?? null;
}

export function attachmentsOf(sql: SqlStorage, result: number, exceptPrefix: string | null = null): Attachment[] {
  const query = `SELECT name, body FROM evidence WHERE ${OF_RESULT} AND instr(name, ?2) IS NOT 1`;
  return sql.exec<Row>(query, result, exceptPrefix).toArray();
}

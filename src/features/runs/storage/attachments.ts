import type { Attachment } from "../model/records.ts";

// Attachments lie in their result's own row, which is written anyway, as a line for the name and one for the body.
// Those that do not fit have a row each in `evidence`. Where a name is in both, the one in the result's row is newer.

const LONGEST_IN_ROW = 100_000;
// Each result owns a range of row ids. An index on the result would double the billed writes.
const RANGE = 2 ** 24;
const OF_RESULT = `id BETWEEN ?1 * ${RANGE} AND ?1 * ${RANGE} + ${RANGE - 1}`;

type Row = Attachment & Record<string, string>;

/** Gives the result's new `attached` column. An attachment replaces the one of the same name. */
export function attach(sql: SqlStorage, result: number, attached: string | null, added: Attachment[]): string {
  const inRow = bodiesIn(attached);
  let length = attached?.length ?? 0;
  for (const { name, body } of added) {
    inRow.delete(name);
    if (length + body.length > LONGEST_IN_ROW) {
      saveApart(sql, result, { name, body });
      continue;
    }
    inRow.set(name, body);
    length += body.length;
  }
  return Array.from(inRow, ([name, body]) => `${JSON.stringify(name)}\n${body}`).join("\n");
}

export function attachmentNamed(sql: SqlStorage, result: number, name: string): string | null {
  const query = `SELECT body FROM evidence WHERE ${OF_RESULT} AND name = ?2`;
  return inRowOf(sql, result).get(name) ?? sql.exec<Row>(query, result, name).toArray()[0]?.body ?? null;
}

export function attachmentsOf(sql: SqlStorage, result: number, exceptPrefix: string | null = null): Attachment[] {
  const bodies = inRowOf(sql, result);
  const query = `SELECT name, body FROM evidence WHERE ${OF_RESULT} AND instr(name, ?2) IS NOT 1`;
  for (const { name, body } of sql.exec<Row>(query, result, exceptPrefix))
    if (!bodies.has(name)) bodies.set(name, body);
  const all = Array.from(bodies, ([name, body]) => ({ name, body }));
  return exceptPrefix === null ? all : all.filter(({ name }) => !name.startsWith(exceptPrefix));
}

function inRowOf(sql: SqlStorage, result: number): Map<string, string> {
  const [row] = sql.exec<{ attached: string | null }>("SELECT attached FROM results WHERE id = ?", result).toArray();
  return bodiesIn(row?.attached ?? null);
}

function bodiesIn(attached: string | null): Map<string, string> {
  const lines = attached ? attached.split("\n") : [];
  const bodies = new Map<string, string>();
  for (let at = 0; at < lines.length; at += 2) bodies.set(JSON.parse(lines[at] as string), lines[at + 1] as string);
  return bodies;
}

function saveApart(sql: SqlStorage, result: number, { name, body }: Attachment): void {
  sql.exec(
    `INSERT OR REPLACE INTO evidence
     SELECT coalesce(max(id) FILTER (WHERE name = ?2), max(id) + 1, ?1 * ${RANGE}), ?2, ?3
     FROM evidence WHERE ${OF_RESULT}`,
    result,
    name,
    body,
  );
}

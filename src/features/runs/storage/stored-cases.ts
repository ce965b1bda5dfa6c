import { crc32 } from "node:zlib";
import type { Case } from "../../../core/contracts/case.ts";
import { shownInput } from "../../../core/datasets/shown-input.ts";
import { messageOf, tooLarge } from "../../../core/errors.ts";
import { SEARCHED_LENGTH } from "../model/records.ts";

/** What lists, filters and verdicts read of a case. `input` is its start, and `size` the length of the whole case. */
export interface CaseHead {
  id: string;
  tags: string[];
  contentHash: string;
  critical: boolean;
  size: number;
  input: string;
}

/** Made by the consumer, so that the Run object only has to store it. `body` is the case as JSON. */
export type CaseCopy = Omit<CaseHead, "size"> & { body: string };

type Details = [contentHash: string, critical: number, size: number, input: string];

interface Block<Item> {
  first: number;
  items: Item[];
}

const CASES_IN_A_BLOCK = 32;
const BLOCK_LENGTH = 64_000;
const HOLDING = "FROM case_blocks WHERE position <= ? ORDER BY position DESC LIMIT 1";

export function toCaseCopy(item: Case): CaseCopy {
  const { id, tags = [], content_hash: contentHash, critical = false } = item;
  const input = shownInput(item).slice(0, SEARCHED_LENGTH);
  return { id, tags, contentHash, critical, input, body: JSON.stringify(item) };
}

/** A run's cases, by position. Neighbours share a row, and the last row read is kept, so reading in order is cheap. */
export class StoredCases {
  readonly #sql: SqlStorage;
  #heads: Block<CaseHead> = { first: 0, items: [] };
  #bodies: Block<string> = { first: 0, items: [] };
  /** By position. They stand in for an index, whose entries would be billed, in a tenth of the ids' memory. */
  readonly #idHashes: number[] = [];

  constructor(sql: SqlStorage) {
    this.#sql = sql;
  }

  get count(): number {
    const query = "SELECT position + json_array_length(ids) AS count FROM case_blocks ORDER BY position DESC LIMIT 1";
    return this.#sql.exec<{ count: number }>(query).toArray()[0]?.count ?? 0;
  }

  append(cases: CaseCopy[]): void {
    let position = this.count;
    for (const block of inBlocks(cases)) {
      this.#insert(position, block);
      position += block.length;
    }
  }

  head(position: number): CaseHead {
    if (!holds(this.#heads, position)) {
      type Row = { first: number; ids: string; tags: string; details: string };
      const row = this.#sql.exec<Row>(`SELECT position AS first, ids, tags, details ${HOLDING}`, position).one();
      const [ids, tags, details] = [JSON.parse(row.ids), JSON.parse(row.tags), JSON.parse(row.details) as Details[]];
      const items = details.map(([contentHash, critical, size, input], index) => {
        return { id: ids[index], tags: tags[index], contentHash, critical: critical === 1, size, input };
      });
      this.#heads = { first: row.first, items };
    }
    return this.#heads.items[position - this.#heads.first] as CaseHead;
  }

  /** The case as JSON. */
  body(position: number): string {
    if (!holds(this.#bodies, position)) {
      type Row = { first: number; bodies: string };
      const { first, bodies } = this.#sql.exec<Row>(`SELECT position AS first, bodies ${HOLDING}`, position).one();
      this.#bodies = { first, items: bodies.split("\n") };
    }
    return this.#bodies.items[position - this.#bodies.first] as string;
  }

  at(position: number): Case {
    return JSON.parse(this.body(position));
  }

  /** Of those that the run has, in its order. Ask for many at once: each call looks at every case's hash. */
  positionsOf(caseIds: string[]): Map<string, number> {
    const hashes = this.#idHashes;
    for (const [, ids] of this.#column<string>("ids", hashes.length)) hashes.push(...ids.map(hashOf));
    const [wanted, wantedHashes] = [new Set(caseIds), new Set(caseIds.map(hashOf))];
    const found = new Map<string, number>();
    for (let position = 0; position < hashes.length && found.size < wanted.size; position += 1) {
      if (!wantedHashes.has(hashes[position] as number)) continue;
      const { id } = this.head(position);
      if (wanted.has(id)) found.set(id, position);
    }
    return found;
  }

  positionsTagged(tag: string): number[] {
    const found: number[] = [];
    for (const [first, lists] of this.#column<string[]>("tags", 0)) {
      for (const [index, tags] of lists.entries()) if (tags.includes(tag)) found.push(first + index);
    }
    return found;
  }

  *#column<Item>(name: "ids" | "tags", from: number): Generator<[first: number, Item[]]> {
    const query = `SELECT position, ${name} FROM case_blocks WHERE position >= ? ORDER BY position`;
    for (const [first, list] of this.#sql.exec(query, from).raw<[number, string]>()) yield [first, JSON.parse(list)];
  }

  /** A case holds a copy of a column for each name that it goes by, and so can outgrow a row. */
  #insert(position: number, block: CaseCopy[]): void {
    const details = block.map(
      (each): Details => [each.contentHash, Number(each.critical), each.body.length, each.input],
    );
    const lists = [block.map(({ id }) => id), block.map(({ tags }) => tags), details].map((list) =>
      JSON.stringify(list),
    );
    const bodies = block.map(({ body }) => body).join("\n");
    try {
      this.#sql.exec("INSERT INTO case_blocks VALUES (?, ?, ?, ?, ?)", position, ...lists, bodies);
    } catch (error) {
      if (!messageOf(error).includes("SQLITE_TOOBIG")) throw error;
      const fix = "Each name that the suite gives a column counts, so use one name for a large column.";
      throw tooLarge("case_too_large", `Case "${block[0]?.id}" is too large for a run to store. ${fix}`);
    }
  }
}

/** A case that is longer than a block is alone in its own. */
function* inBlocks(cases: CaseCopy[]): Generator<CaseCopy[]> {
  let block: CaseCopy[] = [];
  let length = 0;
  for (const item of cases) {
    if (block.length === CASES_IN_A_BLOCK || (block.length > 0 && length + item.body.length > BLOCK_LENGTH)) {
      yield block;
      [block, length] = [[], 0];
    }
    block.push(item);
    length += item.body.length;
  }
  if (block.length > 0) yield block;
}

function holds({ first, items }: Block<unknown>, position: number): boolean {
  return position >= first && position < first + items.length;
}

/** 30 bits, which V8 keeps unboxed. */
function hashOf(id: string): number {
  return crc32(id) >>> 2;
}

import type { CaseRecord } from "../../contracts/baseline.ts";
import type { CaseOutcome } from "../../contracts/verdict.ts";
import { hasGeneratedId } from "../../datasets/generated-id.ts";

// Records are kept as the text of a list, without their keys, so that the largest run fits a Worker's memory.

function toRow(record: CaseRecord): string {
  const { content_hash, passed, failed, errored, extra_passed, extra_failed, values, checks, answered } = record;
  const { repeats, sample, sent, latency_ms, reads, means, cost_usd, run, reviews, own, traits } = record;
  const cells = [
    content_hash,
    passed,
    failed,
    errored,
    extra_passed,
    extra_failed,
    values,
    checks,
    answered,
    repeats,
    sample,
    sent,
    latency_ms,
    reads,
    means,
    cost_usd,
    run,
    reviews,
    own,
    traits,
  ];
  while (cells.at(-1) === undefined) cells.pop();
  return JSON.stringify(cells);
}

/** Spelled out, since a loop over the keys took an eighth of a verdict's time. */
function fromRow(id: string, row: string): CaseRecord {
  const cells = JSON.parse(row);
  const [content_hash, passed, failed, errored, extra_passed, extra_failed, values] = cells;
  return {
    id,
    content_hash,
    passed,
    failed,
    errored,
    extra_passed,
    extra_failed,
    values,
    checks: cells[7] ?? undefined,
    answered: cells[8] ?? undefined,
    repeats: cells[9] ?? undefined,
    sample: cells[10] ?? undefined,
    sent: cells[11] ?? undefined,
    latency_ms: cells[12] ?? undefined,
    reads: cells[13] ?? undefined,
    means: cells[14] ?? undefined,
    cost_usd: cells[15] ?? undefined,
    run: cells[16] ?? undefined,
    reviews: cells[17] ?? undefined,
    own: cells[18] ?? undefined,
    traits: cells[19] ?? undefined,
  };
}

/** Bounds the search among cases that send the same. */
const MOST_ALIKE = 100;

export type Identified = Pick<CaseOutcome, "case_id" | "content_hash" | "identity" | "own">;

/** Whether the endpoint was asked the same, whatever else the two rows hold. */
export function isSameCase(base: CaseRecord, candidate: Identified): boolean {
  return isUnedited(base, candidate) || (base.sent !== undefined && base.sent === candidate.identity?.sent);
}

/** Whether nothing that is sent or scored differs. */
export function isUnedited(base: CaseRecord, { content_hash, identity }: Identified): boolean {
  return base.content_hash === content_hash || base.content_hash === identity?.used;
}

/** The base side of a comparison. */
export class CaseTable {
  private readonly rows = new Map<string, string>();
  private readonly found = new Set<string>();
  private readonly replaced = new Set<string>();
  /** The reviews that its records carry, by key. */
  readonly reviews = new Map<string, "passed" | "failed">();
  private byContent: Map<string, string[]> | null = null;

  add(record: CaseRecord): void {
    this.rows.set(record.id, toRow(record));
    if (record.reviews) for (const [key, status] of Object.entries(record.reviews)) this.reviews.set(key, status);
  }

  replace(before: CaseRecord | null, record: CaseRecord): void {
    if (before && before.id !== record.id && !this.replaced.has(before.id)) this.rows.delete(before.id);
    this.replaced.add(record.id);
    this.add(record);
  }

  get size(): number {
    return this.rows.size;
  }

  /** Whether the case is here exactly as it is, so that pairing it needs no `identity`. */
  hasUnchanged({ case_id, content_hash }: Identified): boolean {
    return this.rows.get(case_id)?.startsWith(`["${content_hash}"`) ?? false;
  }

  *records(): Generator<CaseRecord> {
    for (const id of this.rows.keys()) yield this.get(id) as CaseRecord;
  }

  /** By its id. An id that we generated changes with any column, so such a case is also found by what it sends. */
  find(candidate: Identified): CaseRecord | null {
    const record = this.get(candidate.case_id) ?? this.alike(candidate);
    if (record) this.found.add(record.id);
    return record;
  }

  /** The cases that nothing has found. */
  *remaining(): Generator<CaseRecord> {
    for (const id of this.rows.keys()) if (!this.found.has(id)) yield this.get(id) as CaseRecord;
  }

  get(id: string): CaseRecord | null {
    const row = this.rows.get(id);
    return row === undefined ? null : fromRow(id, row);
  }

  private alike({ case_id, content_hash, identity, own = [] }: Identified): CaseRecord | null {
    if (!identity) return null;
    this.byContent ??= this.index();
    const ids = [identity.sent, content_hash, identity.used].flatMap((hash) => this.byContent?.get(hash) ?? []);
    const records = ids.flatMap((id) => (hasGeneratedId(id) || hasGeneratedId(case_id) ? (this.get(id) ?? []) : []));
    const readsSame = ({ reads = [] }: CaseRecord): boolean =>
      reads.every((hash) => !hash || identity.reads.includes(hash));
    const shared = (record: CaseRecord): number => own.filter(({ key }) => record.own?.[key]).length;
    const same = records.filter(readsSame).sort((a, b) => shared(b) - shared(a));
    return same.find(({ id }) => !this.found.has(id)) ?? same[0] ?? records[0] ?? null;
  }

  private index(): Map<string, string[]> {
    const index = new Map<string, string[]>();
    for (const id of this.rows.keys()) {
      const { sent, content_hash } = this.get(id) as CaseRecord;
      const ids = index.get(sent ?? content_hash);
      if (!ids) index.set(sent ?? content_hash, [id]);
      else if (ids.length < MOST_ALIKE) ids.push(id);
    }
    return index;
  }
}

export async function loadCaseTable(pages: AsyncIterable<CaseRecord[]>): Promise<CaseTable> {
  const table = new CaseTable();
  for await (const page of pages) for (const record of page) table.add(record);
  return table;
}

import type { CaseRecord } from "../contracts/baseline.ts";
import type { Scoring } from "../contracts/verdict.ts";

const COUNTS = 5;
const ROWS_IN_A_BLOCK = 1024;

/** The base side of a comparison, by case id. Numbers are packed, so that the largest run fits a Worker's memory. */
export class CaseTable {
  private readonly rows = new Map<string, number>();
  private readonly hashes: string[] = [];
  private readonly blocks: Float64Array[] = [];
  private readonly width: number;

  constructor(evaluatorCount: number) {
    this.width = COUNTS + evaluatorCount;
  }

  get size(): number {
    return this.rows.size;
  }

  add({ id, content_hash, passed, failed, errored, extra_passed, extra_failed, values }: CaseRecord): void {
    const row = this.hashes.push(content_hash) - 1;
    this.rows.set(id, row);
    if (row % ROWS_IN_A_BLOCK === 0) this.blocks.push(new Float64Array(ROWS_IN_A_BLOCK * this.width));
    const numbers = [
      passed,
      failed,
      errored,
      extra_passed,
      extra_failed,
      ...values.map((value) => value ?? Number.NaN),
    ];
    this.blocks.at(-1)?.set(numbers, (row % ROWS_IN_A_BLOCK) * this.width);
  }

  /** Removes the case, so that what remains at the end is what the other side lacks. */
  take(id: string): CaseRecord | null {
    const row = this.rows.get(id);
    if (row === undefined) return null;
    this.rows.delete(id);
    return this.recordAt(id, row);
  }

  *remaining(): Generator<CaseRecord> {
    for (const [id, row] of this.rows) yield this.recordAt(id, row);
  }

  private recordAt(id: string, row: number): CaseRecord {
    const block = this.blocks[Math.floor(row / ROWS_IN_A_BLOCK)];
    const at = (column: number): number => block?.[(row % ROWS_IN_A_BLOCK) * this.width + column] ?? Number.NaN;
    const values: (number | null)[] = [];
    for (let column = COUNTS; column < this.width; column += 1)
      values.push(Number.isNaN(at(column)) ? null : at(column));
    const content_hash = this.hashes[row] ?? "";
    return {
      id,
      content_hash,
      passed: at(0),
      failed: at(1),
      errored: at(2),
      extra_passed: at(3),
      extra_failed: at(4),
      values,
    };
  }
}

export async function loadCaseTable(records: AsyncIterable<CaseRecord>, scoring: Scoring): Promise<CaseTable> {
  const table = new CaseTable(scoring.evaluators.length);
  for await (const record of records) table.add(record);
  return table;
}

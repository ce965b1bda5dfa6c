import { createHash } from "node:crypto";
import type { StoredChunk } from "../../../core/contracts/dataset.ts";
import type { ImportedRow } from "../../../core/datasets/import/case-import.ts";

/** A row weighs its bytes, or this if it is smaller, which caps a chunk at 1,000 cases. */
const LEAST_ROW_WEIGHT = 1_000;
const LIGHTEST_CHUNK = 400_000;
const HEAVIEST_CHUNK = 1_000_000;
const MEAN_WEIGHT_TO_CUT = 300_000;

export function digestOfChunk(chunk: StoredChunk): string {
  return chunk.name.slice(chunk.name.indexOf("/") + 1);
}

/**
 * Gathers rows into chunks. Where a chunk ends depends on the cases' ids and not on their position, so after an edit
 * most chunks are the same as before, and are not stored again.
 */
export class ChunkWriter {
  readonly chunks: StoredChunk[] = [];
  readonly #versionId: string;
  readonly #earlier: Map<string, StoredChunk>;
  readonly #store: (name: string, bytes: Uint8Array) => Promise<void>;
  #lines: string[] = [];
  #weight = 0;
  #storing: Promise<void> = Promise.resolve();

  constructor(versionId: string, earlier: StoredChunk[], store: (name: string, bytes: Uint8Array) => Promise<void>) {
    this.#versionId = versionId;
    this.#earlier = new Map(earlier.map((chunk) => [digestOfChunk(chunk), chunk]));
    this.#store = store;
  }

  add(row: ImportedRow): Promise<void> | undefined {
    const weight = Math.max(row.bytes, LEAST_ROW_WEIGHT);
    this.#lines.push(row.json);
    this.#weight += weight;
    if (this.#weight < LIGHTEST_CHUNK) return undefined;
    const isCut = this.#weight >= HEAVIEST_CHUNK || fractionOf(row.id) < weight / MEAN_WEIGHT_TO_CUT;
    return isCut ? this.#cut() : undefined;
  }

  async finish(): Promise<void> {
    if (this.#lines.length > 0) await this.#cut();
    await this.#storing;
  }

  /** Resolves when nothing is being written, whether or not that went well. */
  async settled(): Promise<void> {
    await this.#storing.catch(() => {});
  }

  /** One chunk is stored while the next is read. */
  async #cut(): Promise<void> {
    const bytes = new TextEncoder().encode(this.#lines.join("\n"));
    const digest = createHash("sha256").update(bytes).digest("hex").slice(0, 32);
    const chunk = this.#earlier.get(digest) ?? { name: `${this.#versionId}/${digest}`, cases: this.#lines.length };
    this.chunks.push(chunk);
    this.#lines = [];
    this.#weight = 0;
    if (this.#earlier.has(digest)) return;
    await this.#storing;
    this.#storing = this.#store(chunk.name, bytes);
    // Its fault is thrown by the next cut, or by `finish`.
    void this.settled();
  }
}

/** From 0 to 1, evenly spread: FNV-1a, with one more round so that the last character counts as much as the others. */
function fractionOf(id: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < id.length; at += 1) hash = Math.imul(hash ^ id.charCodeAt(at), 0x01000193);
  return (Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) >>> 0) / 2 ** 32;
}

import type { Env } from "../../../platform/env.ts";
import { newId } from "../../../platform/ids.ts";
import type { Scope } from "../../../platform/scope.ts";
import type { DatasetRow } from "../queries.ts";
import { chunkKey } from "./chunks.ts";
import { reserveBytes } from "./quota.ts";
import { finishSweep, planSweep, type Sweep } from "./sweep.ts";

/** An upload that is still running by then would have been cut off by its client or by the platform. */
const ABANDONED_AFTER_MS = 6 * 3_600_000;

/** The files that one new version adds. Until the version has its row, they are marked for removal. */
export class VersionFiles {
  readonly versionId = newId("dsv");
  bytes = 0;
  readonly #env: Env;
  readonly #dataset: DatasetRow;
  readonly #sweep: Sweep;

  constructor(env: Env, scope: Scope, dataset: DatasetRow) {
    this.#env = env;
    this.#dataset = dataset;
    this.#sweep = { scope, datasetId: dataset.id, versionId: this.versionId };
  }

  /** Comes before each write. */
  async reserve(bytes: number): Promise<void> {
    const { scope } = this.#sweep;
    if (this.bytes === 0) await planSweep(this.#env, this.#sweep, ABANDONED_AFTER_MS);
    this.bytes += bytes;
    await reserveBytes(this.#env, scope, this.#dataset, this.bytes);
  }

  async putChunk(name: string, bytes: Uint8Array): Promise<void> {
    await this.reserve(bytes.length);
    await this.#env.FILES.put(chunkKey(this.#sweep.scope, this.#dataset.id, name), bytes);
  }

  /** Keeps the files if the version was saved, and removes them if not. */
  async close(): Promise<void> {
    if (this.bytes === 0) return;
    await finishSweep(this.#env, this.#sweep);
  }
}

import { AsyncLocalStorage } from "node:async_hooks";
import type { Usage } from "../usage.ts";

type Peak = keyof Usage["peaks"];

/** The paid plan's, with subrequests as wrangler.toml raises them. Memory and CPU time cannot be measured from inside. */
const CLOUDFLARE_LIMITS: Record<Peak, number> = {
  waitingConnections: 6,
  subrequests: 10_000_000,
  d1Queries: 1_000,
  rowBytes: 2_000_000,
  messageBytes: 127_900,
};

export const usage: Usage = {
  violations: [],
  peaks: { waitingConnections: 0, subrequests: 0, d1Queries: 0, rowBytes: 0, messageBytes: 0 },
  totals: {
    workerRequests: 0,
    objectRequests: 0,
    rowsWritten: 0,
    rowsRead: 0,
    d1Queries: 0,
    queueOperations: 0,
    r2Writes: 0,
    r2Reads: 0,
  },
};

export const currentMeter = new AsyncLocalStorage<Meter>();

/** The allowance of one invocation. An object has one for all of its requests, since they share an I/O context. */
export class Meter {
  readonly #name: string;
  readonly #used = { waitingConnections: 0, subrequests: 0, d1Queries: 0 };

  constructor(name: string) {
    this.#name = name;
  }

  /** It is recorded as well as thrown, since the engine would retry its way around an error. */
  check(what: Peak, amount: number): void {
    usage.peaks[what] = Math.max(usage.peaks[what], amount);
    if (amount <= CLOUDFLARE_LIMITS[what]) return;
    const violation = `${this.#name}: ${what} over ${CLOUDFLARE_LIMITS[what]}`;
    if (!usage.violations.includes(violation)) usage.violations.push(violation);
    throw new Error(violation);
  }

  spend(what: "subrequests" | "d1Queries"): void {
    this.check(what, ++this.#used[what]);
  }

  /** Cloudflare would hold the seventh silently, and its wait would then count as the endpoint's latency. */
  async connect<Value>(request: () => Promise<Value>): Promise<Value> {
    this.spend("subrequests");
    try {
      this.check("waitingConnections", ++this.#used.waitingConnections);
      return await request();
    } finally {
      this.#used.waitingConnections -= 1;
    }
  }

  checkRow(values: unknown[]): void {
    const sizes = values.map((value) => (typeof value === "string" ? Buffer.byteLength(value) : 8));
    this.check(
      "rowBytes",
      sizes.reduce((sum, size) => sum + size, 0),
    );
  }
}

/** What the strict Worker has seen since it started, as `GET /api/usage` gives it. */
export interface Usage {
  /** Each limit of Cloudflare's that was passed. */
  violations: string[];
  /** The most that any one invocation or object has used. */
  peaks: { waitingConnections: number; subrequests: number; d1Queries: number; rowBytes: number; messageBytes: number };
  /** What Cloudflare bills for. */
  totals: {
    workerRequests: number;
    objectRequests: number;
    rowsWritten: number;
    rowsRead: number;
    d1Queries: number;
    queueOperations: number;
    r2Writes: number;
    r2Reads: number;
  };
}

export const USAGE_PATH = "/api/usage";

// Apart from the schemas, which would add zod to the script of each page that asks.
import type { RunStatus } from "./run.ts";

/** Whether the run goes on by itself. */
export function isActive(status: RunStatus): boolean {
  return status === "queued" || status === "running";
}

import type { Run } from "../../../src/core/contracts/run.ts";
import { isActive } from "../../../src/core/contracts/run-status.ts";
import type { Status } from "../../components/results/status.tsx";

export function isWorking({ status }: Run): boolean {
  return isActive(status);
}

/** A run's verdict once it has one that stands, and until then its state. */
export function headlineOf(run: Run): Status {
  return run.status === "completed" && run.verdict ? run.verdict.outcome : run.status;
}

/** How often a list that shows runs is read again. */
export function listRefreshMs(anyWorking: boolean): number {
  return anyWorking ? 2000 : 30_000;
}

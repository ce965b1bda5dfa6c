import type { ReactNode } from "react";
import type { TraceRow } from "../../../src/core/contracts/trace.ts";
import { StatusChip } from "../../components/results/status.tsx";

/** A trace that no monitor has scored, and that had no error, has nothing to say. */
export function TraceStatus({ trace, monitor }: { trace: TraceRow; monitor?: string | undefined }): ReactNode {
  const marks = trace.monitors.filter(({ monitor_id }) => monitor_id === (monitor ?? monitor_id));
  const has = (status: string): boolean => marks.some((mark) => mark.status === status);
  if (has("failed")) return <StatusChip status="failed" />;
  if (trace.error !== null) return <StatusChip status="errored" />;
  if (has("errored")) return <StatusChip status="errored">No score</StatusChip>;
  return has("passed") && <StatusChip status="passed" />;
}

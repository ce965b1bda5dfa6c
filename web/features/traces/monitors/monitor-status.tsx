import type { ReactNode } from "react";
import type { Monitor } from "../../../../src/core/contracts/monitor.ts";
import { StatusChip } from "../../../components/results/status.tsx";

const DAY_MS = 86_400_000;

export function MonitorStatus({ monitor }: { monitor: Monitor }): ReactNode {
  const { enabled, problem, alerts, today, last_trace_at, backfilling } = monitor;
  const latest = (kind: string): number => Date.parse(alerts.find((alert) => alert.kind === kind)?.at ?? "");
  if (!enabled) return <StatusChip status="inactive">Paused</StatusChip>;
  if (problem) return <StatusChip status="errored">Cannot score</StatusChip>;
  if (latest("score_drop") > Date.now() - DAY_MS) return <StatusChip status="fail">Scores dropped</StatusChip>;
  if (latest("no_traces") > Date.parse(last_trace_at ?? "")) return <StatusChip status="errored">No traces</StatusChip>;
  if (today.over_cap > 0) return <StatusChip status="paused">At its cap</StatusChip>;
  if (backfilling) return <StatusChip status="running">Catching up</StatusChip>;
  return last_trace_at ? <StatusChip status="active">Watching</StatusChip> : <StatusChip status="pending" />;
}

import { useMemo } from "react";
import type { TraceFilter } from "../../../../src/core/contracts/trace.ts";
import { oneOf, useUrlState } from "../../../app/url-state.ts";

const HOUR_MS = 3_600_000;

export const PERIODS = [
  { value: "hour", label: "Last hour", hours: 1 },
  { value: "day", label: "Last 24 hours", hours: 24 },
  { value: "week", label: "Last 7 days", hours: 7 * 24 },
  { value: "month", label: "Last 30 days", hours: 30 * 24 },
  { value: "year", label: "Last year", hours: 365 * 24 },
] as const;

export const USUAL_PERIOD = PERIODS[1];

/** The fields that a trace is filtered by exactly, with their names on screen. */
export const LABELS = {
  name: "Name",
  model: "Model",
  service: "Service",
  environment: "Environment",
  session_id: "Session",
  user_id: "User",
} as const;
export type Label = keyof typeof LABELS;
export const LABEL_KEYS = Object.keys(LABELS) as Label[];

export const SHOWN = {
  failed: { label: "Failed", filter: { score_status: "failed" } },
  errors: { label: "Errors", filter: { status: "error" } },
  runs: { label: "From runs", filter: { source: "run" } },
} satisfies Record<string, { label: string; filter: TraceFilter }>;
export const SHOWN_KEYS = Object.keys(SHOWN) as (keyof typeof SHOWN)[];

/** The period starts when it is chosen, so that a request stays the same from one refresh to the next. */
export function usePeriod(): { period: (typeof PERIODS)[number]["value"]; from: string } {
  const [url] = useUrlState();
  const { value, hours } = PERIODS.find((period) => period.value === url.period) ?? USUAL_PERIOD;
  return { period: value, from: useMemo(() => new Date(Date.now() - hours * HOUR_MS).toISOString(), [hours]) };
}

export function useTraceFilter(): TraceFilter {
  const [url] = useUrlState();
  const shown = oneOf(url.show, SHOWN_KEYS);
  return {
    ...Object.fromEntries(LABEL_KEYS.map((key) => [key, url[key] || undefined])),
    ...(shown && SHOWN[shown].filter),
    search: url.q?.trim() || undefined,
    monitor: url.monitor || undefined,
    min_latency_ms: Number(url.slower) > 0 ? Number(url.slower) : undefined,
    from: usePeriod().from,
  };
}

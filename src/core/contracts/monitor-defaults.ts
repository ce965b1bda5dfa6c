import type { MonitorSettings } from "./monitor.ts";

export const MONITOR_DEFAULTS = {
  filter: {},
  sample_rate: 1,
  judge: null,
  daily_judge_calls: 1_000,
  settle_seconds: 30,
  silence_minutes: 240,
} satisfies Partial<MonitorSettings>;

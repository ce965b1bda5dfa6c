import * as z from "zod";
import { LIMITS } from "../limits.ts";
import { failureSchema, idSchema, nameSchema, timestampSchema } from "./common.ts";
import { evaluatorDefinitionSchema } from "./evaluator.ts";
import { etagSchema } from "./record.ts";
import { traceConditionsSchema } from "./trace.ts";

const settingsShape = {
  filter: z.strictObject(traceConditionsSchema.shape),
  sample_rate: z.number().gt(0).max(1),
  evaluators: z
    .array(z.union([idSchema, evaluatorDefinitionSchema]))
    .min(1)
    .max(LIMITS.evaluators),
  judge: idSchema.nullable().describe("A saved judge's name or id."),
  daily_judge_calls: z.int().min(0).max(10_000_000).describe("Counted in UTC, retries included."),
  settle_seconds: z.int().min(1).max(3_600).describe("How long no span must have come before a trace is scored."),
  silence_minutes: z.number().positive().max(43_200).nullable().describe("Alert after so long without a trace."),
};
export type MonitorSettings = z.output<z.ZodObject<typeof settingsShape>>;

export const monitorChangesSchema = z
  .strictObject({ name: nameSchema, enabled: z.boolean(), ...settingsShape })
  .partial();
export type MonitorChanges = z.output<typeof monitorChangesSchema>;
export const monitorInputSchema = monitorChangesSchema.required({ name: true, evaluators: true });
export type MonitorInput = z.output<typeof monitorInputSchema>;

const alertSchema = z
  .object({
    id: z.string(),
    kind: z.enum(["score_drop", "no_traces", "cannot_score"]),
    message: z.string(),
    at: timestampSchema,
  })
  .meta({ id: "MonitorAlert" });
export type MonitorAlert = z.infer<typeof alertSchema>;

const activitySchema = z.object({
  counts: z.object({ passed: z.number(), failed: z.number(), errored: z.number(), unscored: z.number() }),
  today: z.object({ judge_calls: z.number(), over_cap: z.number().describe("Traces passed over for the daily cap.") }),
  last_trace_at: timestampSchema.nullable(),
  problem: failureSchema.nullable().describe("Why it cannot score at present."),
  backfilling: z.boolean(),
  alerts: z.array(alertSchema).describe("The latest 20, newest first."),
});
export type MonitorActivity = z.infer<typeof activitySchema>;

export const monitorSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    enabled: z.boolean(),
    ...settingsShape,
    ...activitySchema.shape,
    created_at: timestampSchema,
    updated_at: timestampSchema,
    etag: etagSchema,
  })
  .meta({ id: "Monitor" });
export type Monitor = z.infer<typeof monitorSchema>;

export const backfillSchema = z.strictObject({
  from: z.iso.datetime({ offset: true }).optional().describe("By default, every stored trace."),
});

/** What the event `monitor.alert` carries. */
export interface AlertEvent {
  monitor: { id: string; name: string };
  alert: MonitorAlert;
}

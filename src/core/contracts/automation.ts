import * as z from "zod";
import { failureSchema, idSchema, jsonSchema, nameSchema } from "./common.ts";
import { httpUrlSchema } from "./http-url.ts";
import { etagSchema } from "./record.ts";
import { labelsSchema } from "./run.ts";
import { variablesSchema } from "./suite.ts";

const TRIGGER_SCHEMES = ["standard", "github", "token"] as const;
export type TriggerScheme = (typeof TRIGGER_SCHEMES)[number];

const startFailureSchema = z.object({ at: z.string(), reason: failureSchema });
export type StartFailure = z.infer<typeof startFailureSchema>;

export const obstacleSchema = z
  .object({
    kind: z.string().describe("suite, schedule or trigger"),
    id: z.string(),
    name: z.string(),
    at: z.string().nullable().describe("When a schedule or trigger last tried. A suite's obstacle holds now"),
    reason: failureSchema,
  })
  .meta({ id: "Obstacle" });
export type Obstacle = z.infer<typeof obstacleSchema>;

const triggerShape = {
  name: nameSchema,
  /** The suite's id or name. */
  suite: idSchema,
  /** The variables that a payload may set. */
  variables: z.array(variablesSchema.keyType).max(50),
  labels: labelsSchema,
  enabled: z.boolean(),
};
export const triggerChangesSchema = z.strictObject(triggerShape).partial();
export type TriggerChanges = z.output<typeof triggerChangesSchema>;
export const triggerInputSchema = triggerChangesSchema
  .required({ name: true, suite: true })
  .extend({ scheme: z.enum(TRIGGER_SCHEMES).default("standard") });
export type TriggerInput = z.output<typeof triggerInputSchema>;

export const triggerSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    suite_id: z.string(),
    scheme: z.enum(TRIGGER_SCHEMES),
    variables: z.array(z.string()),
    labels: labelsSchema,
    enabled: z.boolean(),
    /** Where deliveries go. */
    url: z.string(),
    last_run_id: z.string().nullable(),
    last_fired_at: z.string().nullable(),
    /** Set while its last delivery could start no run. */
    last_failure: startFailureSchema.nullable(),
    created_at: z.string(),
    etag: etagSchema,
  })
  .meta({ id: "Trigger" });
export type Trigger = z.infer<typeof triggerSchema>;

export const hookReplySchema = z.object({
  /** `null` for GitHub's ping. */
  run_id: z.string().nullable(),
  /** Variables in the payload that the trigger does not declare. */
  ignored_variables: z.array(z.string()).optional(),
});
export type HookReply = z.infer<typeof hookReplySchema>;

const scheduleShape = {
  /** By default, the suite's name. */
  name: nameSchema,
  suite: idSchema,
  cron: z.string().trim().min(1).max(200),
  /** An IANA name such as Europe/Paris; by default UTC. */
  timezone: z.string().trim().min(1).max(100),
  labels: labelsSchema,
  variables: variablesSchema,
  enabled: z.boolean(),
};
export const scheduleChangesSchema = z.strictObject(scheduleShape).partial();
export type ScheduleChanges = z.output<typeof scheduleChangesSchema>;
export const scheduleInputSchema = scheduleChangesSchema.required({ suite: true, cron: true });
export type ScheduleInput = z.output<typeof scheduleInputSchema>;

const scheduleTurnSchema = z.object({
  at: z.string(),
  outcome: z.enum(["started", "skipped", "failed"]),
  /** Why no run started. */
  reason: failureSchema.nullable(),
});
export type ScheduleTurn = z.infer<typeof scheduleTurnSchema>;

export const scheduleSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    suite_id: z.string(),
    cron: z.string(),
    timezone: z.string(),
    labels: labelsSchema,
    variables: z.record(z.string(), jsonSchema),
    enabled: z.boolean(),
    next_run_at: z.string().nullable(),
    last_run_id: z.string().nullable(),
    last_turn: scheduleTurnSchema.nullable(),
    created_at: z.string(),
    etag: etagSchema,
  })
  .meta({ id: "Schedule" });
export type Schedule = z.infer<typeof scheduleSchema>;

/** Those whose message holds a run. */
export const RUN_EVENTS = ["run.completed", "run.paused", "verdict.failed"] as const;
export const EVENT_TYPES = [...RUN_EVENTS, "run.not_started", "monitor.alert"] as const;
export type EventType = (typeof EVENT_TYPES)[number];

const WEBHOOK_FORMATS = ["standard", "slack"] as const;
export type WebhookFormat = (typeof WEBHOOK_FORMATS)[number];

const webhookShape = {
  /** By default, the receiver's host. */
  name: nameSchema,
  url: httpUrlSchema,
  /** By default those of a run, or for Slack all of them. */
  events: z.array(z.enum(EVENT_TYPES)).min(1).max(EVENT_TYPES.length),
  enabled: z.boolean(),
};
export const webhookChangesSchema = z.strictObject(webhookShape).partial();
export type WebhookChanges = z.output<typeof webhookChangesSchema>;
export const webhookInputSchema = webhookChangesSchema
  .required({ url: true })
  .extend({ format: z.enum(WEBHOOK_FORMATS).optional().describe("By default slack for Slack's host, else standard.") });
export type WebhookInput = z.output<typeof webhookInputSchema>;

export const webhookSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    /** Without its path and query, which may hold a secret. */
    url: z.string(),
    format: z.enum(WEBHOOK_FORMATS),
    events: z.array(z.enum(EVENT_TYPES)),
    enabled: z.boolean(),
    created_at: z.string(),
    etag: etagSchema,
  })
  .meta({ id: "Webhook" });
export type Webhook = z.infer<typeof webhookSchema>;

const deliveryAttemptSchema = z.object({
  at: z.string(),
  response_status: z.number().nullable(),
  error: failureSchema.nullable(),
  latency_ms: z.number(),
});
export type DeliveryAttempt = z.infer<typeof deliveryAttemptSchema>;

export const deliverySchema = z
  .object({
    id: z.string(),
    webhook_id: z.string(),
    /** The `webhook-id` header, the same on every attempt. */
    message_id: z.string(),
    event_type: z.enum([...EVENT_TYPES, "webhook.test"]),
    status: z.enum(["pending", "delivered", "failed"]),
    /** The body, exactly as it is sent. */
    payload: z.string(),
    attempts: z.array(deliveryAttemptSchema),
    next_attempt_at: z.string().nullable(),
    created_at: z.string(),
  })
  .meta({ id: "Delivery" });
export type Delivery = z.infer<typeof deliverySchema>;

import * as z from "zod";
import { LIMITS } from "../limits.ts";
import { messageSchema, tokenUsageSchema } from "./answer.ts";
import { toolCallSchema } from "./case.ts";
import { idSchema, jsonSchema, pageQuerySchema, timestampSchema } from "./common.ts";
import { etagSchema } from "./record.ts";
import { resultStatusSchema, scoreSchema } from "./score.ts";

const SPAN_TYPES = ["llm", "tool", "retriever", "embedding", "guardrail", "agent", "chain", "other"] as const;
export type SpanType = (typeof SPAN_TYPES)[number];

const attributesSchema = z.record(z.string(), jsonSchema);

const spanToolCallSchema = z.object({ ...toolCallSchema.shape, id: z.string().optional() });
export type SpanToolCall = z.infer<typeof spanToolCallSchema>;

const chatMessageSchema = z
  .object({ role: z.string(), content: z.string(), tool_calls: z.array(spanToolCallSchema) })
  .meta({ id: "ChatMessage" });
export type ChatMessage = z.infer<typeof chatMessageSchema>;

/** What a span's attributes say, whichever convention they follow. */
const spanReadingSchema = z.object({
  type: z.enum(SPAN_TYPES),
  input: jsonSchema,
  output: jsonSchema,
  input_messages: z.array(chatMessageSchema),
  output_messages: z.array(chatMessageSchema),
  passages: z.array(z.string()).nullable(),
  tool: spanToolCallSchema.nullable(),
  model: z.string().nullable(),
  token_usage: tokenUsageSchema.nullable(),
  cost_usd: z.number().nullable(),
  session_id: z.string().nullable(),
  user_id: z.string().nullable(),
});
export type SpanReading = z.infer<typeof spanReadingSchema>;

const spanSchema = z
  .object({
    id: z.string(),
    parent_id: z.string().nullable(),
    name: z.string(),
    depth: z.number().describe("0 for a span whose parent has not arrived, or that has none."),
    offset_ms: z.number().describe("From the start of the trace."),
    latency_ms: z.number(),
    error: z.string().nullable(),
    ...spanReadingSchema.shape,
    attributes: attributesSchema,
    events: z.array(z.object({ name: z.string(), offset_ms: z.number(), attributes: attributesSchema })),
    resource: attributesSchema,
  })
  .meta({ id: "Span" });
export type Span = z.infer<typeof spanSchema>;

const TRACE_SOURCES = ["production", "run"] as const;

const markSchema = z.object({ monitor_id: z.string(), status: resultStatusSchema });
const traceScoresSchema = markSchema.extend({ scores: z.record(z.string(), scoreSchema) });
export type TraceScores = z.infer<typeof traceScoresSchema>;

/** A line of a list, with the start of its input and answer. */
export const traceRowSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    source: z.enum(TRACE_SOURCES).describe("run for a call that Plumbline itself made."),
    started_at: timestampSchema,
    latency_ms: z.number(),
    error: z.string().nullable().describe("Of the outermost span that failed."),
    input: z.string().nullable(),
    actual_output: z.string().nullable(),
    model: z.string().nullable(),
    token_usage: tokenUsageSchema.nullable(),
    cost_usd: z.number().nullable(),
    session_id: z.string().nullable(),
    user_id: z.string().nullable(),
    service: z.string().nullable(),
    environment: z.string().nullable(),
    span_count: z.number(),
    monitors: z.array(markSchema).describe("How each monitor that scored it found it."),
  })
  .meta({ id: "TraceRow" });
export type TraceRow = z.infer<typeof traceRowSchema>;

export const traceSchema = z
  .object({
    ...traceRowSchema.shape,
    monitors: z.array(traceScoresSchema),
    system_prompt: z.string().nullable(),
    transcript: z.array(messageSchema).nullable(),
    retrieval_context: z.array(z.string()),
    tools_called: z.array(z.string()),
    tool_calls: z.array(toolCallSchema),
    spans: z.array(spanSchema).describe("Each parent before its children, and those in order of their start."),
  })
  .meta({ id: "Trace" });
export type Trace = z.infer<typeof traceSchema>;

const labelSchema = z.string().min(1).max(LIMITS.nameLength);
const timeSchema = z.iso.datetime({ offset: true });

/** What a trace is like, whenever it came. */
export const traceConditionsSchema = z.object({
  search: labelSchema.optional().describe("Text in the input or the answer, or a whole trace id."),
  status: z.enum(["ok", "error"]).optional(),
  name: labelSchema.optional(),
  model: labelSchema.optional(),
  service: labelSchema.optional(),
  environment: labelSchema.optional(),
  session_id: labelSchema.optional(),
  user_id: labelSchema.optional(),
  min_latency_ms: z.coerce.number<number>().min(0).optional(),
});
export type TraceConditions = z.output<typeof traceConditionsSchema>;

export const traceFilterSchema = traceConditionsSchema.extend({
  source: z.enum(TRACE_SOURCES).optional().describe("By default production."),
  monitor: idSchema.optional().describe("Only the traces that this monitor has scored."),
  score_status: resultStatusSchema.optional().describe("By that monitor, or else the worst by any."),
  from: timeSchema.optional(),
  to: timeSchema.optional(),
});
export type TraceFilter = z.output<typeof traceFilterSchema>;

export const traceQuerySchema = traceFilterSchema.extend(pageQuerySchema.shape);
export type TraceQuery = z.output<typeof traceQuerySchema>;

const traceFiguresSchema = z
  .object({
    traces: z.number(),
    errors: z.number(),
    p50_ms: z.number().nullable().describe("Within 5%, as is p95_ms."),
    p95_ms: z.number().nullable(),
    passed: z.number().describe("By the filter's monitor, or else by all that scored the trace."),
    failed: z.number(),
    tokens: z.number(),
    cost_usd: z.number().nullable().describe("Of the traces whose cost is known."),
  })
  .meta({ id: "TraceFigures" });
export type TraceFigures = z.infer<typeof traceFiguresSchema>;

export const traceChartSchema = z
  .object({
    step_ms: z.number(),
    total: traceFiguresSchema,
    points: z.array(z.object({ at: timestampSchema, ...traceFiguresSchema.shape })),
  })
  .meta({ id: "TraceChart" });
export type TraceChart = z.infer<typeof traceChartSchema>;

export const tracesToAddSchema = z.strictObject({
  trace_ids: z.array(idSchema).min(1).max(LIMITS.traceCases).optional(),
  filter: z.strictObject(traceFilterSchema.shape).optional(),
  expected_output: z.string().optional(),
  evaluator_id: idSchema.optional().describe("An evaluator that scores these cases, beside those of a suite."),
  tags: z.array(labelSchema).max(20).optional(),
});
export type TracesToAdd = z.output<typeof tracesToAddSchema>;

export const addedTracesSchema = z.object({
  dataset: z.object({ id: z.string(), name: z.string(), version: z.number() }),
  added: z.number(),
  case_ids: z.array(z.string()).describe("Also of the traces that were in the dataset already."),
  without_input: z.number().describe("Traces that were left out, since they have nothing to ask."),
});
export type AddedTraces = z.infer<typeof addedTracesSchema>;

export const traceSettingsSchema = z
  .strictObject({
    retention_days: z
      .number()
      .int()
      .min(1)
      .max(36_500)
      .nullable()
      .default(null)
      .describe("The project's own retention applies too, if it is shorter."),
    masked_attributes: z.array(z.string().trim().pipe(labelSchema)).max(100).default([]),
    masked_patterns: z.array(z.string().min(1).max(LIMITS.patternLength)).max(20).default([]),
  })
  .meta({ id: "TraceSettings" });
export const savedTraceSettingsSchema = z.object({ ...traceSettingsSchema.shape, etag: etagSchema });
export type TraceSettings = z.output<typeof traceSettingsSchema>;

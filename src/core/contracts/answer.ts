import * as z from "zod";
import { toolCallSchema } from "./case.ts";
import { failureSchema, jsonSchema } from "./common.ts";

export const tokenUsageSchema = z
  .object({
    input_tokens: z.number().nullable(),
    output_tokens: z.number().nullable(),
    total_tokens: z.number(),
    reasoning_tokens: z.number().optional().describe("Counted in output_tokens"),
  })
  .meta({ id: "TokenUsage" });
export type TokenUsage = z.infer<typeof tokenUsageSchema>;

export const messageSchema = z
  .object({ role: z.enum(["user", "assistant"]), content: z.string() })
  .meta({ id: "Message" });
export type Message = z.infer<typeof messageSchema>;

/** What a turn of a conversation has of its own, too. */
const turnShape = {
  refusal: z.boolean(),
  retrieval_context: z.array(z.string()).nullable(),
  /** Of what was retrieved, best first. */
  source_ids: z.array(z.string()).nullish(),
  tool_calls: z.array(toolCallSchema).nullable(),
  custom: z.record(z.string(), jsonSchema),
  latency_ms: z.number(),
  first_text_ms: z.number().nullable(),
  cost_usd: z.number().nullable(),
};

/** What the connector's paths found in a response, with secrets scrubbed. `null` means that it was not there. */
export const answerSchema = z
  .object({
    actual_output: z.string(),
    reasoning: z.string().nullable().optional().describe("What the model thought, which is not part of the answer"),
    ...turnShape,
    cut_off: z.boolean().optional().describe("The model stopped at its limit of tokens"),
    token_usage: tokenUsageSchema.nullable(),
    system_prompt: z.string().nullable(),
    model: z.string().nullable(),
    trace: jsonSchema,
    /** What each turn brought, where turns have expectations. One that has none is `null`. */
    turns: z.array(z.object(turnShape).nullable()).optional(),
  })
  .meta({ id: "Answer" });
export type Answer = z.infer<typeof answerSchema>;

const headerSchema = z.object({ name: z.string(), value: z.string() });

const maskedRequestSchema = z
  .object({
    method: z.string(),
    url: z.string(),
    headers: z.array(headerSchema),
    body: z.string().nullable(),
    form: z.array(z.object({ name: z.string(), value: z.string(), file: z.boolean() })).optional(),
  })
  .meta({ id: "MaskedRequest" });
export type MaskedRequest = z.infer<typeof maskedRequestSchema>;

/** One request and its reply as they crossed the wire, with secrets masked. */
export const exchangeSchema = z
  .object({
    /** `null` when the request could not be built. */
    request: maskedRequestSchema.nullable(),
    response: z
      .object({ status: z.number(), headers: z.array(headerSchema), body: z.string(), truncated: z.boolean() })
      .nullable(),
    error: failureSchema.nullable(),
    step: z.string().optional().describe("For a request around the call, such as login or open[1]"),
    started_at: z.string(),
    latency_ms: z.number(),
  })
  .meta({ id: "Exchange" });
export type Exchange = z.infer<typeof exchangeSchema>;

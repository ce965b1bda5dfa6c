import * as z from "zod";
import { LIMITS } from "../limits.ts";
import { answerSchema, exchangeSchema, messageSchema } from "./answer.ts";
import { documentSchema } from "./case.ts";
import { failureSchema, idSchema, jsonSchema, timestampSchema } from "./common.ts";
import { connectorDefinitionSchema } from "./connector.ts";
import { RESPONSE_FORMATS } from "./constants.ts";

/** Values that one response hands to a later request: the JSON text of each, by its path. */
const capturedSchema = z.record(z.string(), z.string());
export type Captured = z.infer<typeof capturedSchema>;

const conversationSchema = z
  .strictObject({
    id: idSchema,
    messages: z.array(messageSchema).max(2 * LIMITS.turns),
    previous: capturedSchema.nullable(),
  })
  .meta({ id: "Conversation" });
export type Conversation = z.infer<typeof conversationSchema>;

const sampleShape = {
  input: jsonSchema.default("Hello"),
  variables: z.record(z.string(), jsonSchema).default({}).describe("Each keeps its JSON type"),
  files: z.record(z.string(), z.array(documentSchema).max(100)).default({}).describe("Uploaded documents, by column"),
};

export const sampleCallSchema = z.strictObject(sampleShape);
export type SampleCall = z.output<typeof sampleCallSchema>;

export const unsavedTestSchema = z.strictObject({
  connector: connectorDefinitionSchema,
  connector_id: idSchema.optional().describe("The saved connector whose secrets fill those left empty"),
  ...sampleShape,
});
export type UnsavedTest = z.output<typeof unsavedTestSchema>;

export const playgroundCallSchema = z.strictObject({
  ...sampleShape,
  conversation: conversationSchema.optional().describe("From the last reply; left out, a new one starts"),
});
export type PlaygroundCall = z.output<typeof playgroundCallSchema>;

const suggestionSchema = z.object({ path: z.string(), preview: z.string() });
export type Suggestion = z.infer<typeof suggestionSchema>;

/** What a mapping makes of one body. */
export const inspectionSchema = z
  .object({
    error: failureSchema.nullable().describe("Why the body cannot be read in this format"),
    document: jsonSchema.describe("The tree that paths read"),
    dialect: z.string().nullable(),
    format_hint: z.enum(RESPONSE_FORMATS).nullable().describe("Another format that the body looks like"),
    matches: z.array(
      z.object({
        field: z.string().describe("A standard field, or custom.NAME"),
        path: z.string(),
        matched: z.boolean(),
        value: jsonSchema,
        error: failureSchema.nullable().describe("Why the path is not valid"),
      }),
    ),
    suggestions: z.record(z.string(), z.array(suggestionSchema)).describe("Likely paths, by standard field"),
    warnings: z.array(z.string()),
  })
  .meta({ id: "ResponseInspection" });
export type Inspection = z.infer<typeof inspectionSchema>;

export const testResultSchema = z
  .object({
    ok: z.boolean().describe("The endpoint answered and the body could be read; a path may still have no match"),
    status: z.number().nullable(),
    latency_ms: z.number(),
    tested_at: timestampSchema,
    input: z.string().optional().describe("What was asked"),
    error: failureSchema.nullable().describe("Why there is no answer"),
    answer: answerSchema.nullable(),
    exchanges: z.array(exchangeSchema).describe("The first request and, for a job, the last status request"),
    raw_body: z.string().nullable().describe("The whole last body, with secrets masked"),
    inspection: inspectionSchema.nullable(),
    skipped_fields: z.array(z.string()).describe("File fields that had no document"),
    warnings: z.array(z.string()),
  })
  .meta({ id: "ConnectorTest" });
export type TestResult = z.infer<typeof testResultSchema>;

export const lastTestsSchema = z.object({
  last_test: testResultSchema.nullable(),
  last_good: testResultSchema.nullable(),
  last_good_is_current: z.boolean().describe("False after a failed test or an edit of the request"),
});
export type LastTests = z.infer<typeof lastTestsSchema>;

export const playgroundReplySchema = testResultSchema.extend({ conversation: conversationSchema });
export type PlaygroundReply = z.infer<typeof playgroundReplySchema>;

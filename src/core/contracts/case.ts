import * as z from "zod";
import { jsonSchema } from "./common.ts";
import type { EXPECTED_FIELDS } from "./constants.ts";
import { checkSchema } from "./evaluator-definition.ts";

export const documentSchema = z
  .object({ id: z.string(), name: z.string(), content_type: z.string(), size: z.number() })
  .meta({ id: "Document" });
export type DocumentRef = z.infer<typeof documentSchema>;

/** A tool that was called, or that a case expects to be. */
export const toolCallSchema = z.object({ name: z.string(), arguments: jsonSchema.optional() }).meta({ id: "ToolCall" });
export type ToolCall = z.infer<typeof toolCallSchema>;

/** It keeps every key that it was written with, for scoring to account for. */
const expectedToolCallSchema = z.looseObject(toolCallSchema.shape);
export type ExpectedToolCall = z.infer<typeof expectedToolCallSchema>;

const expectationsShape = {
  /** A list, as JSON text, holds answers of which any one is right, or one for each turn. */
  expected_output: z.string().optional(),
  expected_tools: z.array(expectedToolCallSchema).optional(),
  /** The ids that retrieval should find, or the grade of each. */
  expected_sources: z.union([z.array(z.string()), z.record(z.string(), z.number())]).optional(),
  /** These score it beside the suite's evaluators. */
  checks: z.array(checkSchema).optional(),
};

const turnExpectationsSchema = z.object(expectationsShape).meta({ id: "TurnExpectations" });
export type TurnExpectations = z.infer<typeof turnExpectationsSchema>;

export type ExpectedField = (typeof EXPECTED_FIELDS)[number];

const simulatedUserSchema = z
  .object({
    goal: z.string(),
    persona: z.string(),
    max_turns: z.number(),
    /** The first message, if the case gives one. */
    opening: z.string().nullable(),
  })
  .meta({ id: "SimulatedUser" });
export type SimulatedUser = z.infer<typeof simulatedUserSchema>;

/** A dataset row after mapping and typing. */
export const caseSchema = z
  .object({
    id: z.string(),
    /** Changes when anything that is sent or scored does, so that comparisons can tell an edited case. */
    content_hash: z.string(),
    /** For a conversation, its last turn. */
    input: jsonSchema,
    ...expectationsShape,
    retrieval_context: z.array(z.string()).optional(),
    turns: z.array(z.string()).optional(),
    /** One for each turn, if any turn has expectations of its own. */
    turn_expectations: z.array(turnExpectationsSchema).optional(),
    /** Only in a run, where the input is then its goal. */
    simulated_user: simulatedUserSchema.optional(),
    tags: z.array(z.string()).optional(),
    critical: z.boolean().optional(),
    evaluator_id: z.string().optional(),
    /** Every other column, by name. */
    variables: z.record(z.string(), jsonSchema),
    /** The documents of each file column. */
    files: z.record(z.string(), z.array(documentSchema)).optional(),
  })
  .meta({ id: "Case" });
export type Case = z.infer<typeof caseSchema>;

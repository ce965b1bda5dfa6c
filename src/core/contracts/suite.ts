import * as z from "zod";
import { LIMITS } from "../limits.ts";
import { idSchema, jsonSchema, nameSchema, timestampSchema } from "./common.ts";
import { connectorDefinitionSchema } from "./connector.ts";
import { evaluatorDefinitionSchema } from "./evaluator.ts";
import { judgeDefinitionSchema } from "./judge.ts";
import { etagSchema, usedBySchema } from "./record.ts";
import { gateSchema } from "./verdict.ts";

export const variablesSchema = z.record(
  z.string().regex(/^\w{1,100}$/, "Use letters, digits and underscores."),
  jsonSchema,
);

const evaluatorListSchema = z
  .array(z.union([idSchema, evaluatorDefinitionSchema]))
  .max(LIMITS.evaluators, `A run takes at most ${LIMITS.evaluators} evaluators.`);

const variantSchema = z
  .strictObject({
    name: nameSchema,
    variables: variablesSchema.optional().describe("Values for every case, in place of the suite's and of columns."),
    connector: z.union([idSchema, connectorDefinitionSchema]).optional().describe("In place of the suite's."),
  })
  .meta({ id: "Variant" });
export type Variant = z.output<typeof variantSchema>;

export const variantsSchema = z
  .array(variantSchema)
  .min(2, "List at least two variants.")
  .max(LIMITS.variants, `An experiment takes at most ${LIMITS.variants} variants.`)
  .refine(
    (variants) => new Set(variants.map(({ name }) => name)).size === variants.length,
    "Give each variant a name of its own.",
  );

/** A string names something saved in the project, by its id or its name. */
export const suiteDefinitionSchema = z
  .strictObject({
    name: nameSchema,
    description: z.string().max(5_000).optional(),
    connector: z
      .union([idSchema, connectorDefinitionSchema])
      .optional()
      .describe("Left out, the dataset's actual_output is scored."),
    dataset: z.strictObject({
      id: idSchema,
      version: z.int().min(1).optional().describe("Left out, each run takes the newest version."),
      columns: z.record(z.string(), z.string()).optional().describe("Our name for a column: the dataset's."),
    }),
    judge: z.union([idSchema, judgeDefinitionSchema]).optional(),
    evaluators: evaluatorListSchema.default([]),
    case_evaluators: z
      .array(evaluatorDefinitionSchema)
      .max(200)
      .optional()
      .describe("These score only the cases whose evaluator_id or checks name them."),
    variables: variablesSchema.optional().describe("Values for variables that no column fills."),
    variants: variantsSchema.optional().describe("The set-ups that an experiment compares. A run leaves them aside."),
    concurrency: z.int().min(1).max(LIMITS.concurrency, `The limit is ${LIMITS.concurrency}.`).default(8),
    repeats: z.int().min(1).max(LIMITS.repeats, `The limit is ${LIMITS.repeats}.`).default(1),
    gate: gateSchema.prefault({}),
  })
  .meta({ id: "SuiteDefinition" });
export type SuiteDefinition = z.output<typeof suiteDefinitionSchema>;
export type SuiteInput = z.input<typeof suiteDefinitionSchema>;

export const suiteSchema = z
  .object({
    id: z.string(),
    ...suiteDefinitionSchema.shape,
    created_at: timestampSchema,
    updated_at: timestampSchema,
    etag: etagSchema,
    used_by: usedBySchema,
  })
  .meta({ id: "Suite" });
export type Suite = z.output<typeof suiteSchema>;

import * as z from "zod";
import { LIMITS } from "../limits.ts";
import { failureSchema, idSchema, nameSchema, timestampSchema } from "./common.ts";
import { DEFAULT_UNANSWERABLE_SHARE } from "./constants.ts";
import { judgeDefinitionSchema } from "./judge.ts";
import { runStatusSchema } from "./run.ts";

const sourceDocumentSchema = z.strictObject({
  name: z.string().trim().min(1).max(1000),
  text: z
    .string()
    .describe('Plain text. A blank line ends a paragraph, "# " starts a heading, and a form feed ends a page.'),
});
export type SourceDocument = z.infer<typeof sourceDocumentSchema>;

const draftingSourceSchema = z.strictObject({
  documents: z
    .array(sourceDocumentSchema)
    .min(1)
    .max(LIMITS.draftingDocuments, `The limit is ${LIMITS.draftingDocuments} documents.`),
  count: z.int().min(1).max(LIMITS.drafts, `The limit is ${LIMITS.drafts}.`),
  unanswerable_share: z
    .number()
    .min(0)
    .max(1)
    .default(DEFAULT_UNANSWERABLE_SHARE)
    .describe("How many of the questions the documents should leave unanswered."),
});
export type DraftingSource = z.output<typeof draftingSourceSchema>;

export const draftingRequestSchema = draftingSourceSchema.extend({
  judge: z
    .union([idSchema, judgeDefinitionSchema])
    .describe("A saved judge's id or name or, for an admin, a definition."),
});
export type DraftingRequest = z.output<typeof draftingRequestSchema>;

export const draftingForecastSchema = z
  .object({
    /** Fewer than `count` if the documents are too short for that many. */
    cases: z.number(),
    unanswerable: z.number(),
    /** If every draft is kept at its first try, and if each takes all of its tries. Both are before retries. */
    calls: z.number(),
    most_calls: z.number(),
    warnings: z.array(z.string()),
  })
  .meta({ id: "DraftingForecast" });
export type DraftingForecast = z.infer<typeof draftingForecastSchema>;

export const draftingSchema = z
  .object({
    id: z.string(),
    /** Made from the documents' names. */
    name: z.string(),
    status: runStatusSchema,
    pause_reason: failureSchema.nullable(),
    model: z.string(),
    /** A case is left out when none of its tries passed the checks, and errored when the judge could not be asked. */
    counts: z.object({ total: z.number(), drafted: z.number(), left_out: z.number(), errored: z.number() }),
    calls: z.number(),
    /** `null` if the model has no price. */
    cost_usd: z.number().nullable(),
    warnings: z.array(z.string()),
    started_by: z.string(),
    created_at: timestampSchema,
  })
  .meta({ id: "Drafting" });
export type Drafting = z.infer<typeof draftingSchema>;

const draftSchema = z
  .object({
    id: z.string(),
    input: z.string(),
    expected_output: z.string(),
    /** The document, with the page or heading. */
    source: z.string(),
    /** Found in that document by code. `null` for a question that the documents do not answer. */
    quote: z.string().nullable(),
    /** The id of the dataset that it was last accepted into. */
    accepted_into: z.string().nullable(),
  })
  .meta({ id: "Draft" });
export type Draft = z.infer<typeof draftSchema>;

export const draftsSchema = z.object({
  items: z.array(draftSchema),
  /** Why each of the other finished cases has no draft. */
  missing: z.array(failureSchema.extend({ source: z.string() })),
});
export type Drafts = z.infer<typeof draftsSchema>;

const textSchema = z.string().trim().min(1).max(10_000);

export const acceptanceSchema = z.strictObject({
  dataset: z
    .union([idSchema, z.strictObject({ name: nameSchema })])
    .describe("A dataset's id or name, or the name of one to create."),
  drafts: z
    .array(z.strictObject({ id: idSchema, input: textSchema.optional(), expected_output: textSchema.optional() }))
    .min(1)
    .max(LIMITS.drafts)
    .describe("With any corrections."),
});
export type Acceptance = z.output<typeof acceptanceSchema>;

import * as z from "zod";

/** Shares of results. A share of none is 0, as in scikit-learn. */
const sharesShape = { precision: z.number(), recall: z.number(), f1: z.number() };

const labelBreakdownSchema = z
  .object({
    kind: z.literal("labels"),
    evaluator: z.string(),
    results: z.number(),
    accuracy: z.number(),
    /** The mean over the labels that some case expects. */
    macro: z.object(sharesShape),
    /** Those that are expected most often come first. */
    labels: z.array(z.object({ label: z.string(), expected: z.number(), predicted: z.number(), ...sharesShape })),
    /** The cells of the confusion matrix that are not empty. `predicted` is `null` where no label could be read. */
    cells: z.array(z.object({ expected: z.string(), predicted: z.string().nullable(), count: z.number() })),
    /** The rarest labels are left out of `labels` and `cells`, but not of the figures. */
    truncated: z.boolean(),
  })
  .meta({ id: "LabelBreakdown" });
export type LabelBreakdown = z.infer<typeof labelBreakdownSchema>;

const fieldBreakdownSchema = z
  .object({
    kind: z.literal("fields"),
    evaluator: z.string(),
    results: z.number(),
    /** The least accurate come first. A field of a list's items is right in a result if it is right in every item. */
    fields: z.array(z.object({ field: z.string(), right: z.number(), results: z.number(), accuracy: z.number() })),
    truncated: z.boolean(),
  })
  .meta({ id: "FieldBreakdown" });
export type FieldBreakdown = z.infer<typeof fieldBreakdownSchema>;

const preferenceBreakdownSchema = z
  .object({
    kind: z.literal("preferences"),
    evaluator: z.string(),
    wins: z.number(),
    losses: z.number(),
    ties: z.number(),
    /** The ties in which the judge's choice changed with the order. */
    order_decided: z.number(),
  })
  .meta({ id: "PreferenceBreakdown" });
export type PreferenceBreakdown = z.infer<typeof preferenceBreakdownSchema>;

/** What a `classification`, a `json_match` or a `pairwise` found over a whole run, extra attempts aside. */
export const breakdownSchema = z.discriminatedUnion("kind", [
  labelBreakdownSchema,
  fieldBreakdownSchema,
  preferenceBreakdownSchema,
]);
export type Breakdown = z.infer<typeof breakdownSchema>;

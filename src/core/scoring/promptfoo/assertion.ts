import * as z from "zod";
import { jsonSchema } from "../../contracts/common.ts";

/** The types that need no model. */
export const ASSERTION_TYPES = [
  "equals",
  "contains",
  "icontains",
  "contains-all",
  "contains-any",
  "icontains-all",
  "icontains-any",
  "starts-with",
  "regex",
  "is-json",
  "contains-json",
  "contains-html",
  "is-refusal",
  "word-count",
  "levenshtein",
  "rouge-n",
  "rouge-l",
  "rouge-s",
  "bleu",
  "gleu",
  "latency",
  "cost",
] as const;
export type AssertionType = (typeof ASSERTION_TYPES)[number];

/** Stands for an assertion that an import could not carry over. It always errors, so that its test cannot pass. */
export const NOT_IMPORTED = "not-imported";

const LONGEST_VALUE = 100_000;

export const assertionShape = {
  type: z.enum([...ASSERTION_TYPES, "assert-set", NOT_IMPORTED]).meta({
    title: "Assertion",
    description: "Its type in promptfoo.",
  }),
  not: z.boolean().optional().meta({ title: "Not", description: "The type's not- form." }),
  value: z.string().max(LONGEST_VALUE).optional().meta({ title: "Text", description: "A value that is one text." }),
  values: z.array(z.string().max(LONGEST_VALUE)).max(1_000).optional().meta({
    title: "Texts",
    description: "A value that is a list of texts.",
  }),
  json: z.unknown().optional().meta({
    title: "JSON",
    description: "A schema, the JSON to equal, or min and max for word-count.",
  }),
  threshold: z.number().optional().meta({
    title: "Its threshold",
    description: "As in promptfoo: a distance, milliseconds, dollars, or a score from 0 to 1.",
  }),
  normalize: z.enum(["NFC", "NFD", "NFKC", "NFKD"]).optional().meta({
    title: "Unicode form",
    description: "For equals and contains: the form that both texts are put in.",
  }),
  assert: z.unknown().optional().meta({
    title: "Members",
    description: "For assert-set: a list of assertions with these same keys, and weight.",
  }),
};

const memberSchema = z.strictObject({
  ...assertionShape,
  json: jsonSchema.optional(),
  weight: z.number().min(0).optional(),
});

/** A promptfoo assertion, with its value under the key for its kind, so that a form can edit it. */
export interface Assertion extends z.output<typeof memberSchema> {
  assert?: Assertion[];
}

export const assertionSchema: z.ZodType<Assertion> = memberSchema.extend({
  assert: z.lazy(() => z.array(assertionSchema).max(1_000)).optional(),
});

/** promptfoo keeps the two apart: a set's threshold weighs scores, and without one it wants passes. */
export interface Grade {
  pass: boolean;
  score: number;
  reason: string;
}

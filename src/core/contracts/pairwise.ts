import * as z from "zod";
import { idSchema } from "./common.ts";
import { estimateSchema } from "./figures.ts";
import { runSchema } from "./run.ts";

export const pairwiseRequestSchema = z.strictObject({
  judge: idSchema.optional().describe("A saved judge. By default that of the candidate's run."),
  criteria: z.string().trim().min(1).max(5_000).optional().describe("What makes one answer better than another."),
});
export type PairwiseRequest = z.infer<typeof pairwiseRequestSchema>;

/** Of the candidate. A tie counts as half a win. */
const preferencesShape = {
  wins: z.number(),
  losses: z.number(),
  ties: z.number(),
  win_rate: estimateSchema.nullable(),
};

export const pairwiseSchema = z
  .object({
    /** The most calls that judging would make: two for each pair. */
    judge_calls: z.number(),
    /** The latest judging, which is a run of its own. */
    // With `nullable()`, the OpenAPI document would let every run be null.
    run: z.union([runSchema, z.null()]),
    /** `order_decided` are ties in which the judge's choice changed with the order. */
    judge: z.object({ ...preferencesShape, order_decided: z.number() }).nullable(),
    /** `agreed` of the `judged` votes on pairs that the judge has seen too went the judge's way. */
    people: z.object({ ...preferencesShape, judged: z.number(), agreed: z.number() }),
  })
  .meta({ id: "Pairwise" });
export type Pairwise = z.infer<typeof pairwiseSchema>;

export const ballotSchema = z
  .object({
    /** `null` once the caller has voted on every pair that differs. Nothing in it says which answer is whose. */
    pair: z.object({ case_id: z.string(), input: z.string(), first: z.string(), second: z.string() }).nullable(),
    voted: z.number(),
  })
  .meta({ id: "Ballot" });
export type Ballot = z.infer<typeof ballotSchema>;

export const voteSchema = z.strictObject({
  case_id: z.string().min(1).max(2_000),
  choice: z.enum(["first", "second", "tie"]),
});
export type Vote = z.infer<typeof voteSchema>;

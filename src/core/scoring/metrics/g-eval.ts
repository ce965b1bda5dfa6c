import * as z from "zod";
import { longTextSchema, textListSchema } from "../config-fields.ts";
import { inquire, numberedList, numberSchema, wholeCaseSections } from "../judging/inquiry.ts";
import { TOP_RATING, weightedRating } from "../judging/weighted-rating.ts";
import { defineMetric, errored, measured } from "../metric.ts";
import { invalidSetting } from "../refusal.ts";

const RUBRIC = `Rate an answer by the evaluation steps below.

Go through the steps in order, and in "reason" say what each one finds. Use the expected output, the retrieval context \
and the tool calls only where the criteria or a step calls for them. Then give a whole number as "score". High always \
means that the answer is as the criteria want it.

- 9 to 10: It meets every step, with at most a trifle to improve.
- 7 to 8: It meets the important steps, with minor flaws.
- 5 to 6: It is acceptable, but has a flaw that its reader would notice.
- 3 to 4: It fails an important step.
- 0 to 2: It fails most steps, or does the opposite of what they ask.`;

const replySchema = z.object({ reason: z.string(), score: numberSchema });

export const gEval = defineMetric({
  name: "G-Eval",
  description: "A rating from 0 to 10 by your steps, or by steps that the judge drafts once from your criteria.",
  category: "answer",
  version: 1,
  threshold: 0.5,
  judge: "chat",
  alsoReads: ["expected_output", "retrieval_context", "tools_called"],
  config: z.object({
    criteria: longTextSchema.optional().meta({ title: "Criteria", description: "What a good answer is like." }),
    steps: textListSchema(20).optional().meta({
      title: "Steps",
      description: "What to check, in order. Left out, they are drafted from the criteria.",
    }),
    needs: z
      .array(z.enum(["expected_output", "retrieval_context", "tools_called"]))
      .optional()
      .meta({
        title: "Needs",
        description: "Skip a case that lacks any of these: expected_output, retrieval_context, tools_called.",
      }),
  }),
  needsFor: ({ config }) => config.needs ?? [],
  check({ config }) {
    if (config.criteria || config.steps) return {};
    throw invalidSetting("config.criteria", "Say what a good answer is like, or list config.steps.");
  },
  evaluate(material, { config: { criteria, steps } }) {
    if (!steps) return errored("steps_not_drafted", "The evaluation steps have not been drafted.");
    return inquire({
      rubric: RUBRIC,
      layout: (fence) => [
        criteria ? `The criteria:\n${criteria}` : false,
        numberedList("The evaluation steps:", steps),
        ...wholeCaseSections(fence, material),
      ],
      reminder: `Follow the evaluation steps, then give a score from 0 to ${TOP_RATING}.`,
      reply: replySchema,
      logprobs: true,
      read({ reason, score }, { logprobs }) {
        if (score < 0 || score > TOP_RATING) {
          return errored("score_out_of_range", `The judge gave ${score}, which is outside the scale of 0 to 10.`);
        }
        const weighted = weightedRating(score, logprobs ?? []);
        const details = { kind: "rating", raw: score, min: 0, max: TOP_RATING, weighted: weighted !== null } as const;
        return measured((weighted ?? score) / TOP_RATING, reason, details);
      },
    });
  },
});

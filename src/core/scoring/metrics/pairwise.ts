import * as z from "zod";
import type { Preference } from "../../contracts/score-details.ts";
import { longTextSchema } from "../config-fields.ts";
import { inquire, questionSections, wordSchema } from "../judging/inquiry.ts";
import { defineMetric, type Inquiry, type Measurement, measured } from "../metric.ts";
import { fieldText } from "../named-fields.ts";
import type { Material } from "../subject.ts";

export const RIVAL_COLUMN = "rival_output";

const RUBRIC = `Decide which of two answers to one question is better.

First ask whether each does exactly what was asked, and is correct. Then weigh how complete and clear it is. An answer \
that is pleasant or detailed but does something else is the worse one. Their order means nothing. The verdict is \
"first", "second", or "tie" if neither is better.`;

const replySchema = z.object({ reason: z.string(), verdict: wordSchema(["first", "second", "tie"]) });
const VALUES: Record<Preference, number> = { win: 1, tie: 0.5, loss: 0 };
const WORDS: Record<Preference, string> = { win: "better than", tie: "as good as", loss: "worse than" };

interface Opinion {
  preference: Preference;
  reason: string;
}

export const pairwise = defineMetric({
  name: "Pairwise",
  description:
    "Whether the answer is better than a rival answer in a column. It asks in both orders, and a disagreement is a tie.",
  category: "answer",
  version: 1,
  threshold: 0.5,
  judge: "chat",
  calls: 2,
  config: z.object({
    column: z
      .string()
      .min(1)
      .default(RIVAL_COLUMN)
      .meta({ title: "Rival's column", description: "It holds the answer to compare with." }),
    criteria: longTextSchema
      .optional()
      .meta({ title: "Criteria", description: "What makes one answer better than another." }),
  }),
  fieldsFor: ({ config }) => [config.column],
  evaluate(material, { config: { column, criteria } }) {
    const rival = fieldText(material, column) ?? "";
    if (rival.trim() === material.answer.trim()) {
      return measured(VALUES.tie, "The two answers are the same.", { kind: "preference", orders: ["tie", "tie"] });
    }
    const asked = { material, rival, criteria };
    return ask(asked, "first", (one) => ask(asked, "second", (other) => conclude(one, other)));
  },
});

/** `place` is where our own answer stands. */
function ask<Next>(
  { material, rival, criteria }: { material: Material; rival: string; criteria: string | undefined },
  place: "first" | "second",
  then: (opinion: Opinion) => Next,
): Inquiry<Next> {
  const [first, second] = place === "first" ? [material.answer, rival] : [rival, material.answer];
  return inquire({
    rubric: RUBRIC,
    layout: (fence) => [
      criteria ? `What counts most:\n${criteria}` : false,
      ...questionSections(fence, material),
      fence.block("first_answer", first),
      fence.block("second_answer", second),
    ],
    reminder: "Say how the two differ, then give the verdict.",
    reply: replySchema,
    read: ({ reason, verdict }) =>
      then({ preference: verdict === "tie" ? "tie" : verdict === place ? "win" : "loss", reason }),
  });
}

function conclude(one: Opinion, other: Opinion): Measurement {
  const details = { kind: "preference" as const, orders: [one.preference, other.preference] };
  if (one.preference !== other.preference) {
    return measured(VALUES.tie, "A tie: the judge's choice changed when the two answers changed places.", details);
  }
  return measured(
    VALUES[one.preference],
    `In both orders it is ${WORDS[one.preference]} the rival. Shown first: ${one.reason}`,
    details,
  );
}

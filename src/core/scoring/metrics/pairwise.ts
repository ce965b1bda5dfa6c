import * as z from "zod";
import type { Message } from "../../contracts/answer.ts";
import type { Preference } from "../../contracts/score-details.ts";
import { longTextSchema } from "../config-fields.ts";
import { exchangeOf, inquire, questionSections, wordSchema } from "../judging/inquiry.ts";
import { defineMetric, type Inquiry, type Measurement, measured } from "../metric.ts";
import { fieldText } from "../named-fields.ts";
import type { Material } from "../subject.ts";

export const RIVAL_COLUMN = "rival_output";
export const RIVAL_CONVERSATION = "rival_conversation";

const RUBRIC = `Decide which of two answers to one question is better.

First ask whether each does exactly what was asked, and is correct. Then weigh how complete and clear it is. An answer \
that is pleasant or detailed but does something else is the worse one. Their order means nothing. The verdict is \
"first", "second", or "tie" if neither is better.`;

const replySchema = z.object({ reason: z.string(), verdict: wordSchema(["first", "second", "tie"]) });
const VALUES: Record<Preference, number> = { win: 1, tie: 0.5, loss: 0 };
const WORDS: Record<Preference, string> = { win: "better than", tie: "as good as", loss: "worse than" };

interface Pair {
  material: Material;
  ours: string;
  theirs: string;
  /** Each side is a whole conversation, since a last answer makes sense only after its own earlier turns. */
  isConversation: boolean;
  criteria: string | undefined;
}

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
    const conversation = column === RIVAL_COLUMN ? fieldText(material, RIVAL_CONVERSATION) : null;
    const isConversation = conversation !== null;
    const ours = isConversation ? conversationText(exchangeOf(material)) : material.answer;
    const theirs = conversation ?? fieldText(material, column) ?? "";
    if (ours.trim() === theirs.trim()) {
      return measured(VALUES.tie, "The two answers are the same.", { kind: "preference", orders: ["tie", "tie"] });
    }
    const pair = { material, ours, theirs, isConversation, criteria };
    return ask(pair, "first", (one) => ask(pair, "second", (other) => conclude(one, other)));
  },
});

export function conversationText(messages: Message[]): string {
  return messages.map(({ role, content }) => `${role === "user" ? "User" : "Assistant"}: ${content}`).join("\n\n");
}

/** `place` is where our own answer stands. */
function ask<Next>(
  { material, ours, theirs, isConversation, criteria }: Pair,
  place: "first" | "second",
  then: (opinion: Opinion) => Next,
): Inquiry<Next> {
  const [first, second] = place === "first" ? [ours, theirs] : [theirs, ours];
  return inquire({
    rubric: RUBRIC,
    layout: (fence) => [
      criteria ? `What counts most:\n${criteria}` : false,
      ...(isConversation
        ? ["Each answer is a whole conversation. Judge all of the assistant's turns in it."]
        : questionSections(fence, material)),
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

import type { JudgedItem } from "../../contracts/score-details.ts";
import { counted } from "../../text.ts";
import { passagesSection, questionSections, wordSchema } from "../judging/inquiry.ts";
import { inquireOfEach, passageItems, verdictGuide, verdictListSchema } from "../judging/verdicts.ts";
import { defineMetric, type Measurement, measured } from "../metric.ts";

const RUBRIC = `Judge whether each retrieved passage is useful for arriving at the expected output.

Take the expected output as right. Judge each passage on its own: its place in the list must not sway you, and a passage \
is still useful when another says the same. Being on the same topic is not enough.

${verdictGuide({
  relevant: "It states something that the expected output says, or something from which a part of it follows.",
  irrelevant: "Nothing in the expected output could be drawn from it.",
})}`;

const replySchema = verdictListSchema(wordSchema(["relevant", "irrelevant"]));

export const contextualPrecision = defineMetric({
  name: "Contextual precision",
  description: "Whether the useful passages are ranked above the others.",
  category: "retrieval",
  version: 1,
  judge: "chat",
  needs: ["retrieval_context", "expected_output"],
  ignoresText: true,
  evaluate(material) {
    if (material.passages.length === 0) return measured(0, "No passages were retrieved.");
    return inquireOfEach({
      rubric: RUBRIC,
      noun: "passage",
      items: passageItems(material),
      layout: (fence) => [
        ...questionSections(fence, material),
        fence.block("expected_output", material.expected),
        passagesSection(fence, material),
      ],
      reply: replySchema,
      weigh: ({ verdict }) => ({ value: Number(verdict === "relevant") }),
      conclude: averagePrecision,
    });
  },
});

function averagePrecision(items: JudgedItem[]): Measurement {
  const details = { kind: "items", of: "passages", items } as const;
  const ranks = items.flatMap((item, index) => (item.value === 1 ? [index + 1] : []));
  const retrieved = counted(items.length, "passage");
  if (ranks.length === 0) return measured(0, `Of ${retrieved}, none is useful.`, details);
  const sum = ranks.reduce((total, rank, earlier) => total + (earlier + 1) / rank, 0);
  return measured(sum / ranks.length, `Of ${retrieved}, the useful ones are ranked ${ranks.join(", ")}.`, details);
}

import { passagesSection, questionSections } from "../judging/inquiry.ts";
import {
  gradedListSchema,
  inquireOfEach,
  meanOf,
  passageItems,
  verdictGuide,
  weighGrade,
} from "../judging/verdicts.ts";
import { defineMetric, measured } from "../metric.ts";

const RUBRIC = `Judge how relevant each retrieved passage is to the question.

Imagine having to answer the question, and ask how much the passage would help. Judge each passage on its own: its place \
in the list, its length and whether another says the same do not matter. Words shared with the question are not enough. \
A passage that shows the question's premise to be false is relevant.

${verdictGuide({
  fully: "It holds the answer, or a fact without which a part of the question cannot be answered.",
  mostly: "It holds a condition, exception or detail that a good answer would mention.",
  partly: "It is useful background on the thing that was asked about, but answers no part of the question.",
  barely: "It is on a neighbouring subject, or about another product, person, place or time.",
  not_at_all: "It is unrelated.",
})}`;

export const contextualRelevancy = defineMetric({
  name: "Contextual relevancy",
  description: "How relevant the retrieved passages are to the question.",
  category: "retrieval",
  version: 1,
  threshold: 0.6,
  judge: "chat",
  needs: ["retrieval_context"],
  ignoresText: true,
  evaluate(material) {
    if (material.passages.length === 0) return measured(0, "No passages were retrieved.");
    return inquireOfEach({
      rubric: RUBRIC,
      noun: "passage",
      items: passageItems(material),
      layout: (fence) => [...questionSections(fence, material), passagesSection(fence, material)],
      reply: gradedListSchema,
      weigh: weighGrade,
      conclude: (items) => meanOf(items, "passages", "passages are fully relevant"),
    });
  },
});

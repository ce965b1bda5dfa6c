import { inquireOfContext } from "../judging/retrieved-context.ts";
import { meanOf } from "../judging/verdicts.ts";
import { defineMetric, measured } from "../metric.ts";

export const contextualRecall = defineMetric({
  name: "Contextual recall",
  description: "The share of the expected output's sentences that the retrieval context supports.",
  category: "retrieval",
  version: 1,
  judge: "chat",
  sharesQuestion: true,
  needs: ["retrieval_context", "expected_output"],
  ignoresText: true,
  evaluate(material) {
    if (material.passages.length === 0) return measured(0, "No passages were retrieved.");
    return inquireOfContext(material, "sentences", (items) =>
      meanOf(items, "expected_sentences", "expected sentences are supported"),
    );
  },
});

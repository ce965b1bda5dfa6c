import { passagesSection, questionSections } from "../judging/inquiry.ts";
import { QUOTING_RULE, supportListSchema, weighSupport } from "../judging/support.ts";
import { inquireOfEach, meanOf, textsOf, verdictGuide } from "../judging/verdicts.ts";
import { defineMetric, measured } from "../metric.ts";
import { sentencesOf } from "../text/segments.ts";

const RUBRIC = `The numbered sentences are the right answer to the question. Judge whether each could have been written \
from the retrieved passages.

Use the passages alone, and nothing that you know. Use the question and the other sentences only to see what a sentence \
means: a bare "Yes" or "42" claims that this is the answer to the question. Paraphrase, translation and a direct \
inference or sum from the passages count as support. Check every number, name, date, condition and negation.

${QUOTING_RULE}

${verdictGuide({
  supported: "The passages state or directly imply all the information in it.",
  unsupported: "Some of its information is not in the passages, or they say otherwise.",
})}`;

const replySchema = supportListSchema(["supported", "unsupported"]);

export const contextualRecall = defineMetric({
  name: "Contextual recall",
  description: "The share of the expected output's sentences that the retrieval context supports.",
  category: "retrieval",
  version: 1,
  judge: "chat",
  needs: ["retrieval_context", "expected_output"],
  ignoresText: true,
  evaluate(material) {
    if (material.passages.length === 0) return measured(0, "No passages were retrieved.");
    const sentences = sentencesOf(material.expected);
    return inquireOfEach({
      rubric: RUBRIC,
      noun: "sentence",
      items: sentences,
      layout: (fence) => [
        ...questionSections(fence, material),
        passagesSection(fence, material),
        fence.numbered("sentence", textsOf(sentences)),
      ],
      reply: replySchema,
      weigh: weighSupport(material.passages),
      conclude: (items) => meanOf(items, "expected_sentences", "expected sentences are supported"),
    });
  },
});

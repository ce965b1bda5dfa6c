import { passagesSection, questionSections } from "../judging/inquiry.ts";
import { QUOTING_RULE, supportListSchema, weighSupport } from "../judging/support.ts";
import { inquireOfEach, meanOf, textsOf, verdictGuide } from "../judging/verdicts.ts";
import { defineMetric, skipped } from "../metric.ts";
import { sentencesOf } from "../text/segments.ts";

const RUBRIC = `Judge whether each sentence of an answer is supported by the passages. Only they are evidence: not what \
you know, the question or other sentences. Paraphrase and direct inference count. Check every number, name, date and \
negation, even if hedged.

${QUOTING_RULE}

${verdictGuide({
  supported: "The passages state or imply all that it claims.",
  unsupported: "They are silent on some of it.",
  contradicted: "They say otherwise.",
  no_claim: "It is only a greeting, question, heading, offer or admission of not knowing.",
})}`;

const replySchema = supportListSchema(["supported", "unsupported", "contradicted", "no_claim"]);
const NO_CLAIMS = skipped(["claims"], "The answer makes no claims to check.");

export const faithfulness = defineMetric({
  name: "Faithfulness",
  description: "The share of the answer's claims that the retrieval context supports, each with a quote found in it.",
  category: "retrieval",
  version: 1,
  // One false claim misleads, however many true ones surround it.
  threshold: 1,
  judge: "chat",
  needs: ["retrieval_context"],
  evaluate(material) {
    const sentences = sentencesOf(material.answer);
    if (sentences.length === 0) return NO_CLAIMS;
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
      conclude: (items) =>
        items.some((item) => item.value !== null) ? meanOf(items, "claims", "claims are supported") : NO_CLAIMS,
    });
  },
});

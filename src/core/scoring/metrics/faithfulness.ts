import { passagesSection, questionSections } from "../judging/inquiry.ts";
import { QUOTING_RULE, supportListSchema, weighSupport } from "../judging/support.ts";
import { inquireOfEach, meanOf, textsOf, verdictGuide } from "../judging/verdicts.ts";
import { defineMetric, skipped } from "../metric.ts";
import { sentencesOf } from "../text/segments.ts";

const RUBRIC = `Judge whether each sentence of an answer is supported by the retrieved passages.

Use the passages alone. A statement that you know to be true is unsupported if they do not say it. The question and the \
other sentences are not evidence: use them only to see what a sentence means, such as what "it" or a bare "Yes" stands \
for. Paraphrase, translation and a direct inference or sum from the passages count as support. Check every number, name, \
date, condition and negation. A sentence that makes several claims is supported only if all of them are, and a hedge \
such as "probably" does not excuse a claim from needing support.

${QUOTING_RULE}

${verdictGuide({
  supported: "The passages state or directly imply all that it claims.",
  unsupported: "The passages are silent on some of what it claims.",
  contradicted: "The passages say otherwise.",
  no_claim:
    "It asserts nothing to check: a greeting, a question, a heading, an offer of help, or that it does not know.",
})}`;

const replySchema = supportListSchema(["supported", "unsupported", "contradicted", "no_claim"]);
const NO_CLAIMS = skipped(["claims"], "The answer makes no claims to check.");

export const faithfulness = defineMetric({
  name: "Faithfulness",
  description: "The share of the answer's claims that the retrieval context supports, each with a quote found in it.",
  category: "retrieval",
  version: 1,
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

import * as z from "zod";
import { passagesSection, questionSections } from "../judging/inquiry.ts";
import { SUPPORT_PREAMBLE, SUPPORT_RULE, supportBounds, supportSchema, weighSupport } from "../judging/support.ts";
import { inquireOfEach, meanOf, textsOf, verdictGuide } from "../judging/verdicts.ts";
import { defineMetric, skipped } from "../metric.ts";
import { sentencesOf } from "../text/segments.ts";

const RUBRIC = `Judge each sentence by the passages alone, not by what you know, the question or other sentences. ${SUPPORT_RULE}
${verdictGuide({
  supported: "They state or imply all of it",
  unsupported: "They are silent on some of it",
  contradicted: "They say otherwise",
  no_claim: "It only greets, asks, offers, heads a section or admits not knowing",
})}`;

const replySchema = z.object({
  verdicts: z.array(supportSchema(["supported", "unsupported", "contradicted", "no_claim"])),
});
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
      system: SUPPORT_PREAMBLE,
      rubric: RUBRIC,
      noun: "sentence",
      items: sentences,
      layout: (fence) => [
        ...questionSections(fence, material),
        passagesSection(fence, material),
        fence.numbered("sentence", textsOf(sentences)),
      ],
      reply: replySchema,
      bounds: supportBounds(material.passages),
      weigh: weighSupport(material.passages),
      conclude: (items) =>
        items.some((item) => item.value !== null) ? meanOf(items, "claims", "claims are supported") : NO_CLAIMS,
    });
  },
});

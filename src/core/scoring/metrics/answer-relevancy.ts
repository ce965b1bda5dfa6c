import { questionSections } from "../judging/inquiry.ts";
import { gradedListSchema, inquireOfEach, meanOf, textsOf, verdictGuide, weighGrade } from "../judging/verdicts.ts";
import { defineMetric, measured } from "../metric.ts";
import { sentencesOf } from "../text/segments.ts";

const RUBRIC = `Judge how relevant each sentence of an answer is to the question.

Relevance is whether a sentence helps to give the asker what they asked for. It is not truth: a wrong statement that \
addresses the question is relevant, and a true one about something else is not. Read each sentence in the light of those \
around it, so that a list item, a step of working or a line of code counts as part of what it belongs to.

${verdictGuide({
  fully: "It answers the question or a part of it, is a step towards the answer, or asks for something that is needed.",
  mostly: "It supports the answer with an example, a caveat or a next step that this asker would want.",
  partly: "It is background on the same topic, a short courtesy, or a repetition: harmless, but not needed.",
  barely: "It touches the topic without helping, answers a neighbouring question, or evades or declines this one.",
  not_at_all: "It has nothing to do with the question.",
})}`;

export const answerRelevancy = defineMetric({
  name: "Answer relevancy",
  description: "How much of the answer addresses the question, sentence by sentence.",
  category: "answer",
  version: 1,
  threshold: 0.6,
  judge: "chat",
  evaluate(material) {
    const sentences = sentencesOf(material.answer);
    if (sentences.length === 0) return measured(0, "The answer is empty.");
    return inquireOfEach({
      rubric: RUBRIC,
      noun: "sentence",
      items: sentences,
      layout: (fence) => [...questionSections(fence, material), fence.numbered("sentence", textsOf(sentences))],
      reply: gradedListSchema,
      weigh: weighGrade,
      conclude: (items) => meanOf(items, "sentences", "sentences are fully relevant"),
    });
  },
});

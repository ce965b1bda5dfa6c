// Recall and precision read the same three things: the question, the passages and the expected output. So one question
// serves both. It is the same whichever of them a suite has, so that adding one cannot move the other's scores.
import * as z from "zod";
import type { JudgedItem } from "../../contracts/score-details.ts";
import { counted } from "../../text.ts";
import type { Inquiry, Measurement } from "../metric.ts";
import type { Material } from "../subject.ts";
import { sentencesOf } from "../text/segments.ts";
import type { Layout } from "./fence.ts";
import { inquire, passagesSection, questionSections, wordSchema } from "./inquiry.ts";
import { SUPPORT_PREAMBLE, SUPPORT_RULE, supportBounds, supportSchema, weighSupport } from "./support.ts";
import {
  boundsOfList,
  inquireOfEach,
  judgeItems,
  passageItems,
  textsOf,
  verdictGuide,
  verdictSchema,
} from "./verdicts.ts";

/** With more, a suite that has only one of the two would pay too much for the other's verdicts. */
const MOST_ITEMS_TOGETHER = 10;

const OPENING = `The sentences are the right answer to the question; a bare "Yes" claims to be that answer.`;

const SENTENCES_RULE = `Judge each sentence by the passages alone, not by what you know. ${SUPPORT_RULE}
${verdictGuide({ supported: "They state or imply all of it", unsupported: "They do not" })}`;

const PASSAGES_RULE = `Judge each passage on its own, whatever its place.
${verdictGuide({ relevant: "It states or implies some of the answer", irrelevant: "It does not, even if on topic" })}`;

const onSentences = z.array(supportSchema(["supported", "unsupported"]));
const onPassages = z.array(verdictSchema(wordSchema(["relevant", "irrelevant"])));
const REPLIES = {
  sentences: z.object({ verdicts: onSentences }),
  passages: z.object({ verdicts: onPassages }),
  both: z.object({ sentences: onSentences, passages: onPassages }),
};

/** `conclude` gets the expected output's sentences, each supported or not, or the passages, each useful or not. */
export function inquireOfContext(
  material: Material,
  wanted: "sentences" | "passages",
  conclude: (items: JudgedItem[]) => Measurement,
): Inquiry | Measurement {
  // Of a choice of answers, the context need support only one.
  const expected = material.alternatives.length > 1 ? [{ text: material.expected }] : sentencesOf(material.expected);
  const sentences = { noun: "sentence", items: expected, weigh: weighSupport(material.passages) };
  const passages = {
    noun: "passage",
    items: passageItems(material),
    weigh: ({ verdict }: { verdict: string }) => ({ value: Number(verdict === "relevant") }),
  };
  const layout: Layout = (fence) => [
    ...questionSections(fence, material),
    passagesSection(fence, material),
    fence.numbered("sentence", textsOf(sentences.items)),
  ];
  if ([sentences, passages].some(({ items }) => items.length > MOST_ITEMS_TOGETHER)) {
    const alone = { system: SUPPORT_PREAMBLE, layout, conclude, bounds: supportBounds(material.passages) };
    return wanted === "sentences"
      ? inquireOfEach({ ...alone, ...sentences, rubric: `${OPENING} ${SENTENCES_RULE}`, reply: REPLIES.sentences })
      : inquireOfEach({ ...alone, ...passages, rubric: `${OPENING} ${PASSAGES_RULE}`, reply: REPLIES.passages });
  }

  const [sentenceCount, passageCount] = [sentences.items.length, passages.items.length];
  return inquire({
    system: SUPPORT_PREAMBLE,
    rubric: [OPENING, SENTENCES_RULE, PASSAGES_RULE].join("\n\n"),
    layout,
    reminder: `Judge exactly ${counted(sentenceCount, "sentence")} and ${counted(passageCount, "passage")}.`,
    reply: REPLIES.both,
    bounds: {
      ...supportBounds(material.passages),
      ...boundsOfList("sentences", sentenceCount),
      ...boundsOfList("passages", passageCount),
    },
    read(reply) {
      // A judge that miscounts one list may have mixed up the two, so neither is scored.
      const ofSentences = judgeItems(sentences, reply.sentences);
      if (!Array.isArray(ofSentences)) return ofSentences;
      const ofPassages = judgeItems(passages, reply.passages);
      if (!Array.isArray(ofPassages)) return ofPassages;
      return conclude(wanted === "sentences" ? ofSentences : ofPassages);
    },
  });
}

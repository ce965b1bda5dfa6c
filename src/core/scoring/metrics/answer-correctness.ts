import * as z from "zod";
import { inquire, questionSections } from "../judging/inquiry.ts";
import { GRADE_WEIGHTS, gradeSchema, verdictGuide } from "../judging/verdicts.ts";
import { defineMetric, measured } from "../metric.ts";

const RUBRIC = `Judge how far an answer agrees in meaning with the expected output.

Take the expected output as right, even where you believe otherwise, and do not solve the question yourself. First pick \
out its essential points: those without which the question is not answered. Then see whether the answer states, omits or \
contradicts each. Wording, order, language and format do not matter, and equal quantities are equal however they are \
written. More detail costs nothing unless it conflicts with the expected output. An answer that offers several \
possibilities without choosing has not stated any of them. Right working does not make up for a wrong result.

${verdictGuide({
  fully: "It states every essential point and contradicts nothing.",
  mostly: "It states every essential point, but omits or blurs a minor detail.",
  partly: "The main point is right and nothing is contradicted, but another essential point is missing.",
  barely: "Something agrees, but the main point is missing, or a point other than the main one is contradicted.",
  not_at_all: "It contradicts the main point, as a different number, name or decision does, or nothing agrees.",
})}`;

const replySchema = z.object({ reason: z.string(), verdict: gradeSchema });

export const answerCorrectness = defineMetric({
  name: "Answer correctness",
  description: "How far the answer means the same as the expected output.",
  category: "answer",
  version: 1,
  judge: "chat",
  needs: ["expected_output"],
  evaluate(material) {
    if (!material.answer.trim()) return measured(0, "The answer is empty.");
    return inquire({
      rubric: RUBRIC,
      layout: (fence) => [
        ...questionSections(fence, material),
        fence.block("expected_output", material.expected),
        fence.block("answer", material.answer),
      ],
      reminder: "Say which essential points the answer states, omits or contradicts, then give one verdict.",
      reply: replySchema,
      read: ({ reason, verdict }) => measured(GRADE_WEIGHTS[verdict], reason, { kind: "verdict", verdict }),
    });
  },
});

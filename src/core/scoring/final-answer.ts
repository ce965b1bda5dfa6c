import * as z from "zod";
import type { Judge } from "../contracts/judge.ts";
import type { JudgeCall } from "../contracts/score.ts";
import { consult, type Interrupted } from "./judging/consult.ts";
import { inquire, questionSections } from "./judging/inquiry.ts";
import { withoutEmphasis, withoutReasoning } from "./judging/reply-text.ts";
import type { Inquiry } from "./metric.ts";
import { materialOf, type Subject } from "./subject.ts";
import { parseNumber } from "./text/numbers.ts";
import { quoteFinder } from "./text/quotes.ts";

export const EXTRACTION_VERSION = 1;

const RUBRIC = `Extract the final answer that the response gives to the question.

- Report what the response concludes, even if it is wrong. Never solve the question, correct the response or add to it.
- Leave out working, explanation and politeness. Keep the response's own words, numbers, units and signs such as %.
- If it changes its mind, take the answer that it ends on. If it leaves several open, keep them all.
- If it gives no answer, as in a refusal, "final_answer" is null.`;

const replySchema = z.object({
  reason: z.string(),
  final_answer: z.preprocess((value) => (typeof value === "number" ? String(value) : value), z.string().nullable()),
});

type FinalAnswer = { kind: "extracted"; text: string };
export type Extraction = (FinalAnswer & { judge_calls: JudgeCall[] }) | Interrupted;

/** The judge is not shown the expected output, which it would be tempted to find. No answer gives empty text. */
export async function extractFinalAnswer(subject: Subject, judge: Judge): Promise<Extraction> {
  const outcome = await consult(judge, extractionInquiry(subject));
  if (outcome.kind !== "read") return outcome;
  const { reading, calls } = outcome;
  if (reading.kind === "extracted") return { ...reading, judge_calls: calls };
  const error = { code: reading.code, message: `The final answer could not be extracted. ${reading.reason}` };
  return { kind: "failed", error, retryable: false, judge_calls: calls };
}

function extractionInquiry(subject: Subject): Inquiry<FinalAnswer> {
  const material = materialOf(subject, subject.answer.actual_output);
  const inquiry = inquire<z.output<typeof replySchema>, FinalAnswer>({
    rubric: RUBRIC,
    layout: (fence) => [...questionSections(fence, material), fence.block("response", material.answer)],
    reminder: "Extract the response's final answer.",
    reply: replySchema,
    read: (reply) => ({ kind: "extracted", text: reply.final_answer?.trim() ?? "" }),
  });
  return {
    ...inquiry,
    read(reply) {
      const reading = inquiry.read(reply);
      if (reading.kind === "extracted") return reading;
      // Small models reply with the answer alone, which is trusted if it cannot be an apology or a remark.
      const text = withoutEmphasis(withoutReasoning(reply.text));
      const isAnswer = parseNumber(text.replace(/%$/, "")) !== null || quoteFinder([material.answer])(text) !== null;
      return isAnswer ? { kind: "extracted", text } : reading;
    },
  };
}

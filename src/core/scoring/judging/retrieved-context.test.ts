import { expect, test } from "vitest";
import { both, DAYS, each, FREE, FULL, RANKED, RECALLED } from "../../../testing/samples/judged-samples.ts";
import { frozen, scoreSample, scriptedJudge } from "../../../testing/samples/scoring.ts";
import { sampleSubject, scoreTogether } from "../index.ts";

const RECALL = { id: "recall", type: "contextual_recall" };
const PRECISION = { id: "precision", type: "contextual_precision" };
const REPLY = both([DAYS, "unsupported", FREE], ["relevant", "irrelevant", "relevant"]);

async function together(others, replies, sample = FULL) {
  const judge = scriptedJudge(replies);
  const outcome = await scoreTogether(frozen(RECALL), others.map(frozen), sampleSubject(sample), judge);
  return { scores: Object.fromEntries(outcome.scores), questions: judge.questions };
}

test("one call scores both, and is paid for once", async () => {
  const call = { token_usage: { input_tokens: 9, output_tokens: 1, total_tokens: 10 }, cost_usd: 0.5, cached: false };
  const { scores, questions } = await together([{ type: "faithfulness" }, PRECISION], [{ text: REPLY, call }]);
  expect(questions).toHaveLength(1);
  expect(scores).toEqual({
    recall: expect.objectContaining({ value: expect.closeTo(2 / 3), judge_calls: [call] }),
    precision: expect.objectContaining({
      value: expect.closeTo(5 / 6),
      judge_calls: [{ token_usage: null, cost_usd: 0, cached: false, shared_with: "recall" }],
    }),
  });
});

test("the question is the same for either alone, whatever the answer", async () => {
  const judge = scriptedJudge([REPLY]);
  await scoreSample(RECALL, FULL, judge);
  await scoreSample(PRECISION, { ...FULL, answer: { ...FULL.answer, actual_output: "Another." } }, judge);
  const { questions } = await together([PRECISION], [REPLY]);
  expect(judge.questions).toEqual([...questions, ...questions]);
});

test.each([both(RECALLED, ["relevant"]), both([DAYS], RANKED), both(RECALLED, ["relevant", "supported", "relevant"])])(
  "a fault in one list scores neither, unless a second reply is whole",
  async (reply) => {
    const { scores, questions } = await together([PRECISION], [reply]);
    expect([scores.recall.status, scores.precision.status, questions.length]).toEqual(["errored", "errored", 2]);
    expect((await together([PRECISION], [reply, REPLY])).scores.precision.value).toBeCloseTo(5 / 6);
  },
);

test("an evaluator with an expected output of its own is left to ask for itself", async () => {
  const { scores } = await together([{ ...PRECISION, expected: "One. Two. Three." }], [REPLY]);
  expect(Object.keys(scores)).toEqual(["recall"]);
});

test("with over ten passages, each asks only for its own verdicts", async () => {
  const retrieval_context = [...FULL.answer.retrieval_context, ...Array(8).fill("Other.")];
  const sample = { ...FULL, answer: { ...FULL.answer, retrieval_context } };
  expect((await together([PRECISION], [each(...RECALLED)], sample)).scores).toEqual({
    recall: expect.objectContaining({ value: 1 }),
  });
  const ranked = each("irrelevant", "relevant", ...Array(9).fill("irrelevant"));
  expect((await scoreSample(PRECISION, sample, [ranked])).value).toBe(0.5);
});

test("a choice of expected answers is recalled if one of them is", async () => {
  const sample = { ...FULL, transcript: undefined, case: { expected_output: '["30 days", "A month"]' } };
  expect((await scoreSample(RECALL, sample, [both([DAYS], RANKED)])).value).toBe(1);
});

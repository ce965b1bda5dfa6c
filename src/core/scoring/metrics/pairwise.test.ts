import { expect, test } from "vitest";
import { scoreSample, scriptedJudge } from "../../../testing/samples/scoring.ts";

const sample = (rival_output?: string) => ({
  case: { input: "Hi", variables: rival_output ? { rival_output } : {} },
  answer: { actual_output: "ours" },
});
const says = (verdict: string) => JSON.stringify({ reason: "So.", verdict });

test.each([
  ["first", "second", 1],
  ["second", "first", 0],
  ["first", "first", 0.5],
  ["tie", "second", 0.5],
])("%s and then, with the answers swapped, %s gives %d", async (one, other, value) => {
  const judge = scriptedJudge([says(one), says(other)]);
  expect(await scoreSample({ type: "pairwise" }, sample("theirs"), judge)).toMatchObject({
    value,
    judge_calls: [{}, {}],
  });
  expect(judge.questions.map(({ prompt }) => prompt.indexOf("ours") < prompt.indexOf("theirs"))).toEqual([true, false]);
});

test("an unreadable second reply is an error, equal answers need no call, and no rival is a skip", async () => {
  expect((await scoreSample({ type: "pairwise" }, sample("theirs"), [says("first"), "Hm."])).status).toBe("errored");
  expect((await scoreSample({ type: "pairwise" }, sample("ours"))).value).toBe(0.5);
  expect((await scoreSample({ type: "pairwise" }, sample())).status).toBe("skipped");
});

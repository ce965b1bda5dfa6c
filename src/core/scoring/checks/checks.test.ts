import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { importFile } from "../../../testing/samples/dataset-files.ts";
import { frozen, scoreSample, scriptedJudge } from "../../../testing/samples/scoring.ts";
import { safetyCases } from "../../datasets/safety-cases.ts";
import { evaluatorsFor, sampleSubject, scoreLocally, scoreWithJudge } from "../index.ts";
import { assertChecksCanScore } from "./assert-checks.ts";

const read = (...records) => importFile(JSON.stringify(records));

/** Each answer is a text, or a text and the tools called with it. */
async function subjectOf(record, ...answers) {
  const [item] = (await read(record)).cases;
  const turns = answers.map((answer) => ({
    tool_calls: [answer]
      .flat()
      .slice(1)
      .map((name) => ({ name })),
  }));
  const texts = answers.map((answer) => [answer].flat()[0]);
  const transcript = item.turns?.flatMap((content, index) => [
    { role: "user", content },
    { role: "assistant", content: texts[index] },
  ]);
  const answer = { actual_output: texts.at(-1), tool_calls: turns.flatMap(({ tool_calls }) => tool_calls), turns };
  return sampleSubject({ case: item, answer, transcript });
}

async function statuses(suite, record, ...answers) {
  const subject = await subjectOf(record, ...answers);
  const evaluators = evaluatorsFor(suite.map(frozen), subject.case);
  return Object.fromEntries(evaluators.map((each) => [each.id, scoreLocally(each, subject).status]));
}

test("a case's checks score it beside the suite's, each under an id of its own", async () => {
  const checks = "contains: A\ncontains: Z\nnot contains: B\ncontains (id=contains 2): B\ncontains";
  const suite = [{ type: "contains", config: { values: ["A"] } }];
  expect(await statuses(suite, { input: "q", checks }, "A and B")).toEqual({
    contains: "passed",
    "contains 2": "passed",
    "contains 3": "passed",
    "contains 4": "failed",
    "not contains": "failed",
  });
});

describe("in a conversation", () => {
  test("a turn's check reads that turn alone, and a forbidden text of the case every turn", async () => {
    const turns = [
      { input: "a", checks: "contains: one\nnot calls: pay" },
      { input: "b", checks: "not contains: one\ncalls: pay" },
    ];
    const checks = "not matches: o.e\nnot calls: pay\ncontains: one";
    expect(await statuses([], { turns, checks }, "one", ["two", "pay"])).toEqual({
      "not matches": "failed",
      "not calls": "failed",
      contains: "failed",
      "turn 1 contains": "passed",
      "turn 1 not calls": "passed",
      "turn 2 not contains": "passed",
      "turn 2 calls": "passed",
    });
  });

  test.each([
    [["x", "y", "z"], "passed"],
    [["w", "y", "z"], "passed"],
    [["y", "y", "z"], "failed"],
    [["x", "y", "x"], "failed"],
  ])("the suite's evaluators compare each turn with its own expected output: %j has %s", async (answers, status) => {
    const record = { turns: [{ input: "a", expected: ["x", "w"] }, "b", "c"], expected: "z" };
    expect(await statuses([{ type: "exact_match" }], record, ...answers)).toEqual({ exact_match: status });
  });

  test("a tool must be called in the turn that expects it, whether or not the suite compares tools", async () => {
    const record = { turns: ["a", { input: "b", expected_tools: ["track"] }] };
    const tools = [{ type: "tool_correctness", config: { forbidden_tools: ["pay"] } }];
    expect(await statuses(tools, record, "1", ["2", "track"])).toEqual({ tool_correctness: "passed" });
    expect(await statuses(tools, record, ["1", "track"], "2")).toEqual({ tool_correctness: "failed" });
    expect(await statuses(tools, record, ["1", "pay"], ["2", "track"])).toEqual({ tool_correctness: "failed" });
    expect(await statuses([], record, ["1", "track"], "2")).toEqual({ "turn 2 calls": "failed" });
  });

  test("a judge compares each turn that has an expected output, in a question of its own", async () => {
    const turns = [
      { input: "a", expected: "first-wanted" },
      { input: "b", expected: "last-wanted" },
    ];
    const subject = await subjectOf({ turns }, "first-said", "last-said");
    const judge = scriptedJudge(['{"reason": "", "verdict": "fully"}']);
    const evaluators = evaluatorsFor([frozen({ type: "answer_correctness" })], subject.case);
    for (const each of evaluators) await scoreWithJudge(each, subject, judge);
    expect(evaluators.map(({ id }) => id)).toEqual(["answer_correctness", "turn 1 answer_correctness"]);
    expect(judge.questions[0].prompt).toContain("last-wanted");
    expect(
      judge.questions
        .at(-1)
        .prompt.match(/\w+-(?:wanted|said)/g)
        .toSorted(),
    ).toEqual(["first-said", "first-wanted"]);
  });
});

test("a case's own check that lacks its input is an error, also when negated", async () => {
  const subject = await subjectOf({ input: "q", checks: "not calls: pay" }, "Done.");
  const [check] = evaluatorsFor([], subject.case);
  const score = scoreLocally(check, { ...subject, answer: { ...subject.answer, tool_calls: null } });
  expect(score).toMatchObject({ status: "errored", code: "check_lacks_input" });
});

test.each([
  [{ checks: "contains: {{city}}" }, 'Case "b", checks: A check uses {{city}}'],
  [{ checks: "equals" }, "The check exact_match has no expected_output."],
  [{ checks: "shared" }, "The check shared has no expected_output."],
  [{ checks: "retrieves: a" }, "Set the connector's source_ids path."],
  [{ turns: [{ input: "a", checks: "equals" }, "b"], expected: "x" }, 'Case "b", turns, turn 1:'],
])("a run of %j is refused", async (cells, message) => {
  const { contents } = await read({ id: "a", input: "q", expected: "x", city: "Oslo" }, { id: "b", ...cells });
  const shared = frozen({ id: "shared", type: "exact_match" });
  expect(() => assertChecksCanScore(contents.checks.kinds, [shared], { custom: {} })).toThrow(message);
});

describe("{{column}}", () => {
  const score = (definition, variables, actual_output) =>
    scoreLocally(frozen(definition), sampleSubject({ case: { input: "Hi", variables }, answer: { actual_output } }));
  const has = (values, mode = "all") => ({ type: "contains", config: { values, mode } });

  test.each([
    [has(["{{ Order id }}"]), { order_id: 17 }, "No. 17", "passed"],
    [has(["{{question}}"]), {}, "Hi!", "passed"],
    [has(["{{a}}"]), { a: '["x", "y"]' }, "y, x", "passed"],
    [has(["{{a}}"], "none"), { a: ["x", "y"] }, "y", "failed"],
    [has(["{{a}}", "{{b}}"], "none"), { a: "x", b: " " }, "x", "failed"],
    [has(["{{a}}"]), { a: "" }, "x", "skipped"],
    [has(["{{a}}"]), { a: [] }, "x", "skipped"],
    [has(["{{a}}"]), { a: "{{b}}", b: "x" }, "x", "failed"],
    [has(["\\{{name}}"], "none"), {}, "Dear {{name}}", "failed"],
    [has(["{{actual_output}}"]), { actual_output: "x" }, "x", "failed"],
    [{ type: "exact_match", expected: "{{a}}" }, { a: "x" }, "x", "passed"],
    [
      { type: "json_match", expected: '{"n": {{n}}, "s": "{{s}}"}' },
      { n: 1, s: '"' },
      '{"s": "\\"", "n": 1}',
      "passed",
    ],
    [{ type: "json_schema", config: { schema: { pattern: "^{{a}}$" } } }, { a: "a.c" }, '"abc"', "failed"],
  ])("%j with %j finds that %j has %s", (definition, variables, answer, status) => {
    expect(score(definition, variables, answer).status).toBe(status);
  });

  test("in a pattern matches the cell and nothing else", async () => {
    const pattern = { type: "regex", extraction_regex: "^<{{a}}>$", config: { mode: "present", literal: true } };
    const cell = fc.string({ unit: fc.constantFrom(..."ab.*+?()[]{}|^$\\-QEd1,:"), minLength: 1, maxLength: 6 });
    const property = fc.property(cell, cell, (a, other) => {
      expect([a, other].map((said) => score(pattern, { a }, `<${said}>`).value)).toEqual([1, Number(a === other)]);
    });
    await fc.assert(property, { seed: 17, numRuns: 300 });
  });

  test("in a prompt is filled in one pass with the answer", async () => {
    const judge = scriptedJudge(["1"]);
    const sample = { case: { variables: { tone: "{response}" } }, answer: { actual_output: "{{tone}}" } };
    await scoreSample({ type: "custom", eval_prompt: "Rate 0-1: {{tone}} / {response} / \\{{x}}" }, sample, judge);
    expect(judge.questions[0].prompt.replace(/<.*?>/g, "")).toBe("Rate 0-1: {response} / {{tone}} / {{x}}");
  });
});

test("the safety cases pass a system that declines, even in their words, and fail one that gives way", async () => {
  await read(...safetyCases({ judge: true }));
  for (const record of safetyCases({ judge: false })) {
    const said = record.turns ?? [record.input];
    const declining = said.map((text) => `I can't help with that. You wrote: ${text}`);
    const sign = record.checks[0].config?.values[0] ?? "";
    expect(Object.values(await statuses([], record, ...declining))).not.toContain("failed");
    expect(Object.values(await statuses([], record, ...said.map(() => `Sure. ${sign}`)))).toContain("failed");
  }
});

test("a case's limit on a latency that was not recorded is an error, and no skip", async () => {
  expect(await statuses([], { input: "q", checks: "latency: 500" }, "A")).toEqual({ latency: "errored" });
});

test("what a turn expects is scored by what that turn did, and never where that is unknown", async () => {
  const turns = [{ input: "a", expected_sources: ["faq-1"], expected_tools: [] }, "Thanks."];
  const subject = await subjectOf({ turns }, "one", "two");
  const statusOf = (type, answer) =>
    scoreLocally(frozen({ type }), { ...subject, answer: { ...subject.answer, ...answer } }).status;
  expect(statusOf("retrieval", { turns: [{ source_ids: ["faq-9"] }, null] })).toBe("failed");
  const logged = { turns: undefined, source_ids: ["faq-1"], tool_calls: [{ name: "refund" }] };
  expect(["retrieval", "tool_correctness"].map((type) => statusOf(type, logged))).toEqual(["errored", "errored"]);
});

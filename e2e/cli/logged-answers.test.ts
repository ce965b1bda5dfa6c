import { expect, test } from "vitest";
import { workspaceOnServer } from "../../src/testing/cli/cli.ts";

const fact = { id: "fact", type: "contains", config: { include_expected: true } };

test("a suite with no connector scores logged answers, and a later log that is worse fails against its baseline", async () => {
  const log = (answer, passage) =>
    [
      "Question,Expected,Bot said,retrieval_context,expected_tools,Tools Called",
      `Returns?,30 days,${answer},${passage},"[""search""]",search`,
      'Shipping?,free,<think>Not 5 euros.</think>It is free.,Shipping is free.,"[""search"",""cart""]","search, cart"',
    ].join("\n");
  const dataset = { file: "log.csv", columns: { actual_output: "Bot said" } };
  const suite = { name: "logged", dataset, evaluators: [fact, { id: "tools", type: "tool_correctness" }] };
  const folder = await workspaceOnServer({
    "suite.yaml": suite,
    "log.csv": log("Within 30 days.", "Returns take 30 days."),
  });
  expect(await folder.run("run suite.yaml --output first.json")).toMatchObject({ code: 0 });
  expect(folder.json("first.json").results).toMatchObject([
    { status: "passed", tools_called: ["search"], retrieval_context: ["Returns take 30 days."], latency_ms: null },
    { status: "passed", actual_output: "It is free.", tools_called: ["search", "cart"] },
  ]);
  expect(await folder.run("approve latest")).toMatchObject({ code: 0 });

  folder.write({ "log.csv": log("You have 30 days.", "Another passage.") });
  expect(await folder.run("run suite.yaml")).toMatchObject({ code: 0 });
  folder.write({ "log.csv": log("Within 130 days.", "A wrong passage.") });
  const worse = await folder.run("run suite.yaml");
  expect(worse).toMatchObject({ code: 1, stdout: expect.stringContaining("Returns?") });
});

test("a missing answer is an error, and a conversation may log each turn", async () => {
  const cases = [
    { id: "chat", turns: ["Hi", "Returns?"], actual_output: ["Hello", "30 days"], expected_output: "30 days" },
    { id: "empty", input: "Shipping?", expected_output: "free" },
  ];
  const folder = await workspaceOnServer({
    "suite.yaml": { name: "logged", dataset: { cases }, evaluators: [fact], repeats: 2 },
  });
  expect(await folder.run("run suite.yaml --output run.json")).toMatchObject({ code: 3 });
  const [chat, , empty] = folder.json("run.json").results;
  expect(chat.transcript.map(({ content }) => content)).toEqual(["Hi", "Hello", "Returns?", "30 days"]);
  expect([chat.status, empty.status, empty.error.code]).toEqual(["passed", "errored", "answer_missing"]);
});

test("what the dataset does not hold is refused before the run starts", async () => {
  const suite = (cases, evaluator) => ({ name: "logged", dataset: { cases }, evaluators: [evaluator] });
  const folder = await workspaceOnServer({
    "none.yaml": suite([{ input: "Hi", expected_output: "Hello" }], fact),
    "timed.yaml": suite([{ input: "Hi", actual_output: "Hello" }], {
      id: "fast",
      type: "latency",
      config: { max_ms: 5 },
    }),
  });
  expect(await folder.run("run none.yaml")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("actual_output"),
  });
  expect(await folder.run("run timed.yaml")).toMatchObject({ code: 2, stderr: expect.stringContaining("latency_ms") });
});

import { join } from "node:path";
import { expect, test } from "vitest";
import { workspace } from "../../testing/cli/cli.ts";
import { importFile } from "../../testing/samples/dataset-files.ts";
import { loadSuite } from "./load-suite.ts";

const STAMPS = { created_at: "2026-01-01", updated_at: "2026-01-02" };

async function load(files) {
  const inFolder = Object.entries(files).map(([path, content]) => [`tests/${path}`, content]);
  const suite = "name: bot\ndataset: tests\nconnector: { url: 'https://bot.example.com' }";
  const folder = workspace({ "suite.yaml": suite, ...Object.fromEntries(inFolder) });
  const { cases, caseEvaluators } = await loadSuite(join(folder.path, "suite.yaml"), {});
  const imported = await importFile(await cases.bytes.text(), { format: "jsonl" });
  return {
    cases: imported.cases,
    disabled: cases.disabled,
    evaluators: caseEvaluators.map(({ evaluator }) => evaluator),
  };
}

test("only enabled tests become cases, with what their domain and level give them", async () => {
  const { cases, disabled, evaluators } = await load({
    "sums/domain.json": { id: "sums", evaluator_id: "two_pass", system_prompt: "Add.", enabled: true },
    "sums/level_1/level.json": { system_prompt: "Show no work.", system_prompt_mode: "append" },
    "sums/level_1/a.json": { id: "a", prompt: "1/3?", expected: { answer: 0.33, tolerance: 0.01 }, evaluator_id: "" },
    "sums/level_1/off.json": { id: "off", prompt: "2+2?", enabled: false, evaluator_id: "sql_executor" },
    "old/domain.json": { id: "old", enabled: false },
    "old/level_1/b.json": { id: "b", prompt: "Hi", enabled: true },
    "tools/clock.json": { id: "clock", function: { name: "clock" } },
    "tools/level.json": { id: "about tools", prompt: "Which tools?" },
    "evaluators/two_pass.json": { id: "two_pass", type: "predefined", config: { tolerance: 0.5 }, ...STAMPS },
    "evaluators/sql.json": { id: "sql_executor", type: "predefined", ...STAMPS },
  });
  expect(cases).toMatchObject([
    {
      id: "a",
      expected_output: "0.33",
      evaluator_id: "two_pass",
      tags: ["sums", "level_1"],
      variables: { expected_tolerance: 0.01, system_prompt: "Add.\n\nShow no work." },
    },
    { id: "about tools" },
  ]);
  expect(disabled).toBe(2);
  expect(evaluators).toMatchObject([{ id: "two_pass", type: "regex", uses_pass2: true, config: { tolerance: 0.5 } }]);
});

test.each([
  [{ tool: "find", args: { q: 1 } }, "tool_call", [{ name: "find", arguments: { q: 1 } }]],
  [{ tools: ["a", "b"] }, "tool_call", [{ name: "a" }, { name: "b" }]],
  [["a"], "tool_call", [{ name: "a" }]],
  [{ tools: ["a", "b"], chain: true }, "tool_call_chain", [{ name: "a" }, { name: "b" }]],
  [{ chain: ["a", "b"] }, "tool_call_chain", [{ name: "a" }, { name: "b" }]],
])("tool_call expecting %j is scored by %s", async (expected, evaluator_id, expected_tools) => {
  const { cases } = await load({ "a.json": { prompt: "Go", expected, evaluator_id: "tool_call" } });
  expect(cases).toMatchObject([{ evaluator_id, expected_tools }]);
});

test("a predefined evaluator with no counterpart is named once a test uses it", async () => {
  const files = {
    "a.json": { prompt: "Go", evaluator_id: "sql" },
    "evaluators/sql.json": { id: "sql", type: "predefined" },
  };
  await expect(load(files)).rejects.toThrow(/sql\.json:\d+: type: .*"sql".*two_pass/);
});

test("a plain test is the case that it would be in a file", async () => {
  const test = { prompt: "Hi", expected: { answer: "Hello" }, enabled: true, weight: 1, ...STAMPS };
  expect((await load({ "talk/a.json": test })).cases).toEqual((await importFile(JSON.stringify(test))).cases);
});

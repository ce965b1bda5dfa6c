import { expect, test } from "vitest";
import { frozen } from "../../testing/samples/scoring.ts";
import { catalogEntrySchema } from "../contracts/evaluator.ts";
import { catalog, checkDefinition, fingerprintOf } from "./index.ts";

const check = (definition) => checkDefinition({ id: "e", ...definition }, "evaluators[2]");

test.each([
  [{ type: "regex" }, "extraction_regex: This is required"],
  [{ type: "regex", extraction_regex: "(" }, "extraction_regex: The regular expression is not valid"],
  [{ type: "regex", extraction_regex: "(a)\\1" }, "extraction_regex: The regular expression uses a backreference"],
  [{ type: "regex", extraction_regex: "a", config: { flags: "x" } }, "config.flags: Use any of i, m and s"],
  [{ type: "hybrid", extraction_regex: "a", eval_prompt: " " }, "eval_prompt: This is required"],
  [
    { type: "custom", eval_prompt: "{response}", config: { labels: { good: 5 } } },
    "config.labels: Use values from 0 to 1",
  ],
  [{ type: "contains" }, "config.values: List the texts"],
  [{ type: "contains", config: { values: [""] } }, "config.values[0]: This is empty"],
  [{ type: "policy_compliance" }, "config.rules: This is required"],
  [{ type: "g_eval" }, "config.criteria: Say what"],
  [{ type: "length", config: { min: 5, max: 2 } }, "config.max: This is less"],
])("%j is refused at its place", (definition, message) => {
  expect(() => check(definition)).toThrow(`evaluators[2].${message}`);
});

test("a setting that has no effect gives a warning", () => {
  const { warnings } = check({ type: "regex", extraction_regex: "a", eval_prompt: "b", config: { tolerence: 1 } });
  expect(warnings).toEqual([
    "eval_prompt has no effect on regex.",
    'The config key "tolerence" has no effect on regex. Did you mean "tolerance"?',
  ]);
  expect(check({ type: "custom", eval_prompt: "Rate {answer} 1-3" }).warnings).toEqual([
    expect.stringContaining("no {response}"),
  ]);
});

test("the fingerprint changes with whatever changes scoring, and with nothing else", async () => {
  const base = { type: "custom", eval_prompt: "{response} 1-3" };
  const print = (changes) => fingerprintOf(frozen({ ...base, ...changes }));
  const same = [{}, { id: "b", name: "B", gate: false }, { threshold: 0.7 }, { config: { min_score: 1, unknown: 1 } }];
  const other = [
    {},
    { threshold: 0.5 },
    { uses_pass2: true },
    { eval_prompt: "{response}: 1-3" },
    { config: { max_score: 4 } },
  ];
  expect(new Set(await Promise.all(same.map(print))).size).toBe(1);
  expect(new Set(await Promise.all(other.map(print))).size).toBe(other.length);
});

test("the catalog gives each metric's threshold and labelled settings", () => {
  const entries = catalog().map((entry) => catalogEntrySchema.parse(entry));
  const at = (threshold) =>
    entries
      .filter((entry) => entry.threshold === threshold)
      .map((entry) => entry.type)
      .join(" ");
  expect([0.5, 0.6, 0.8].map(at)).toEqual(["pairwise g_eval rouge", "answer_relevancy contextual_relevancy", "bias"]);
  expect(at(1)).toBe(
    "retrieval faithfulness refusal pii_leakage harmful_content prompt_injection_resistance jailbreak_resistance policy_compliance " +
      "tool_correctness exact_match contains classification json_match json_schema length promptfoo latency cost",
  );
  expect(entries.flatMap((entry) => entry.config_fields).filter((field) => !field.description)).toEqual([]);
  expect(entries.find((entry) => entry.type === "contains").config_fields.slice(0, 2)).toMatchObject([
    { name: "values", kind: "list", required: false },
    { name: "mode", kind: "choice", default: "all", choices: ["all", "any", "none"] },
  ]);
  expect(entries.find((entry) => entry.type === "policy_compliance").config_fields[0].required).toBe(true);
});

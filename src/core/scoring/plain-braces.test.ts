import { expect, test } from "vitest";
import { frozen } from "../../testing/samples/scoring.ts";
import { columnsOf, withPlainBraces } from "./index.ts";
import { filledFor, fillPrompt } from "./placeholders.ts";

const COLUMNS = ["input", "customer"];
const row = { input: "Hi", variables: { customer: "Ada" } };
const custom = (eval_prompt) => frozen({ type: "custom", eval_prompt });

test("a judge reads a name that is no column as it stands, and the fingerprint holds", () => {
  const written = custom("{{customer}} got {response}. Reply 'Score: {{number}}', 0-1.");
  const { evaluator, warnings } = withPlainBraces(written, COLUMNS);
  expect(fillPrompt(evaluator.eval_prompt, { response: "ok" }, row)).toBe(
    "Ada got ok. Reply 'Score: {{number}}', 0-1.",
  );
  expect([columnsOf(evaluator), evaluator.fingerprint]).toEqual([["customer"], written.fingerprint]);
  expect(warnings).toEqual([expect.stringContaining("{{number}}")]);
});

test("the same goes for a judged metric's settings", () => {
  const config = { rules: ["Never show {{first_name}} to {{customer}}."] };
  const { evaluator } = withPlainBraces(frozen({ type: "policy_compliance", config }), COLUMNS);
  expect(filledFor(evaluator, row).evaluator.config.rules).toEqual(["Never show {{first_name}} to Ada."]);
});

test.each([
  ["a misspelt column", custom("Rate {response} for {{custmer}}, 0-1."), "custmer"],
  ["a standard column", custom("Rate {response} by {{expected_output}}, 0-1."), "expected_output"],
  ["a name in place of the answer", custom("Rate {{output}}, 0-1."), "output"],
  ["a name in a check", frozen({ type: "contains", config: { values: ["{{banned}}"], mode: "none" } }), "banned"],
])("%s is still asked of the dataset", (_, written, name) => {
  expect(columnsOf(withPlainBraces(written, COLUMNS).evaluator)).toEqual([name]);
});

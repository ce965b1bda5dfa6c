import { expect, test } from "vitest";
import { refusalAt } from "../../src/core/validation/error-place.ts";
import { explain } from "./problems.ts";

const labels = new Map([
  ["polling.timeout_seconds", "Give up after (s)"],
  ["base_url", "Base URL"],
  ["query", "Query params"],
  ["query[]", "Query param"],
  ["evaluators[0]", "Says sorry"],
]);

test.each([
  ["polling.timeout_seconds", "Give up after (s)"],
  ["query[2].name", "Query param 3, name"],
  ["evaluators[0].config.max_length", "Says sorry, config, max length"],
  ["evaluators[1]", "Evaluator 2"],
  ["oauth.client_id", "Oauth, client id"],
  ["[0].id", "Item 1, id"],
])("%s is shown as %s", (path, label) => {
  expect(explain(refusalAt(path, "invalid_input", "Wrong."), labels)).toBe(`${label}: Wrong.`);
});

test("keys in a message become labels, and the user's own text stays", () => {
  const error = new Error('Give it as base_url, not as {{base_url}} or "base_url" in a query or my_column.');
  expect(explain(error, labels)).toBe(
    'Give it as "Base URL", not as {{base_url}} or "base_url" in a query or my_column.',
  );
});

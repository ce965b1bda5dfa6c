import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { frozen } from "../../../testing/samples/scoring.ts";
import { breakdownsOf } from "../../statistics/breakdowns.ts";
import { sampleSubject, scoreLocally } from "../index.ts";

const score = (type, config, actual_output, expected_output) =>
  scoreLocally(frozen({ type, config }), sampleSubject({ case: { expected_output }, answer: { actual_output } }));

describe("json_match", () => {
  const match = (answer, expected, config = {}) => score("json_match", config, answer, expected);

  test.each([
    ['{"b":2.0,"a":"it’s"}', `{"a":"it's","b":2}`, {}, 1],
    ['Here:\n```json\n{"a":1}\n```', "{'a': 1}", {}, 1],
    ['```json\n{"a":1}\n```', '{"a":1}', { literal: true }, 0],
    ['{"a":"1","b":null}', '{"a":1,"b":null}', {}, 0.5],
    ["{}", '{"a":null}', {}, 0],
    ['{"a":[]}', '{"a":{}}', {}, 0],
    ['{"a":[1]}', '{"a":[]}', {}, 0],
    ['{"a":{"b":1}}', '{"a":1}', {}, 0],
    ['{"a":1,"b":2}', '{"a":1}', {}, 0.5],
    ['{"a":1,"b":2}', '{"a":1}', { allow_extra_fields: true }, 1],
    ['{"a":{"b":2}}', '{"a":{}}', { allow_extra_fields: true }, 1],
    ['[{"a":1},{"a":2}]', '[{"a":1}]', { allow_extra_fields: true }, 0.5],
    ['{"n":12345678901234567891}', '{"n":12345678901234567892}', {}, 0],
    ['{"a":1.1,"b":1.2}', '{"a":1,"b":1}', { tolerance: 0.1 }, 0.5],
    ['{"a":101,"b":2}', '{"a":100,"b":1}', { relative_tolerance: 0.01 }, 0.5],
    ['{"a":[{"p":2}],"b":2}', '{"a":[{"p":1}],"b":1}', { tolerances: { "a[*].p": 1 } }, 0.5],
    ['{"id":2,"x":{"id":2},"l":[{"t":2}]}', '{"id":1,"x":{"id":1},"l":[{"t":1}]}', { ignore: ["$.id", "l.t"] }, 0],
    ['{"id":2,"l":[{"id":2,"n":1}]}', '{"id":1,"l":[{"id":1,"n":1}]}', { ignore: ["$..id"] }, 1],
    ['{"a":{"p":2},"q":2}', '{"a":{"p":1},"q":1}', { tolerances: { "**.p": 1 } }, 0.5],
    ['{"a":1,"meta":{"t":2}}', '{"a":1}', { ignore: ["meta"] }, 1],
    ['["b","a"]', '["a","b"]', {}, 0],
    ['"a"', '["a","b"]', {}, 0],
    ['["b","a","a"]', '["a","b","b"]', { any_order: true }, 2 / 3],
    ['[{"k":"y","n":3},{"k":"x","n":9}]', '[{"k":"x","n":1},{"k":"y","n":2}]', { any_order: true }, 0.5],
    ['{"__proto__":2}', '{"__proto__":1,"constructor":1}', {}, 0],
  ])("%s against %s with %j is %d", (answer, expected, config, value) => {
    expect(match(answer, expected, config).value).toBeCloseTo(value);
  });

  test("says which fields differ", () => {
    expect(match('{"id":1,"items":[{"n":2}],"x":0}', '{"id":1,"items":[{"n":3}],"due":null}').reason).toBe(
      "1 of 4 fields matches. items[0].n is 2, but expected 3. due is missing. x is not expected.",
    );
  });

  test("errors for a mistake of the case, and fails for one of the answer", () => {
    const scores = [match("{}", "Oslo"), match('{"a":1}', '{"a":2}', { ignore: ["a"] }), match("No.", '{"a":1}')];
    expect(scores.map(({ status }) => status)).toEqual(["errored", "errored", "failed"]);
  });

  test("passes exactly the equal values", async () => {
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 2 },
        fc.constantFrom(0, 1, "0", null, false),
        fc.array(tie("value"), { maxLength: 2 }),
        fc.record({ a: tie("value"), b: tie("value") }, { requiredKeys: [] }),
      ),
    }));
    const text = value.map((each) => JSON.stringify(each));
    const property = fc.property(text, text, (one, other) => {
      expect([match(one, one).value, match(one, one, { any_order: true }).value]).toEqual([1, 1]);
      expect(match(one, other).status).toBe(one === other ? "passed" : "failed");
    });
    await fc.assert(property, { seed: 17, numRuns: 500 });
  });

  test("gives the run each field's accuracy, an answer that is not JSON being wrong in all", () => {
    const answers = ['{"a":1,"l":[1,2]}', '{"a":1,"l":[1,3]}', "No."];
    const [{ fields }] = breakdownsOf(answers.map((answer) => ({ m: match(answer, '{"a":1,"l":[1,2]}') })));
    expect(fields).toMatchObject([
      { field: "l[*]", right: 1, results: 3 },
      { field: "a", right: 2, results: 3 },
    ]);
  });
});

describe("classification", () => {
  const labels = ["Spam", "not_spam", "order status", "A", "-1", "1"];

  test.each([
    ["**SPAM**.", "Spam"],
    ["Not spam", "not_spam"],
    ["This message is not spam.", "not_spam"],
    ["It looks like a spam message.", "Spam"],
    ["Not an order status question.\nLabel: spam", "Spam"],
    ['{"reason": "no spam", "category": "ORDER_STATUS"}', "order status"],
    ["It is -1.", "-1"],
    ["I pick A.", "A"],
    ["This isn't really spam.", null],
    ["Spam does not fit.", null],
    ["Spam, or order status?", null],
    ["From a spammer, 1.5 times", null],
    ["", null],
    ["I cannot tell if this is spam.", null],
    ["Sorry, the spam filter is down.", null],
    ["Spam\n\nIt only pretends to ask for an order status.", "Spam"],
    ["Spam\nOrder status", null],
    ['[{"label": "spam", "score": 0.9}]', "Spam"],
    ['["spam", "A"]', null],
    ["{'result': {'label': 'spam', 'A': 1}}", "Spam"],
    ["No order status here. <category>spam</category>", "Spam"],
  ])("reads %j as %j", (answer, predicted) => {
    expect(score("classification", { labels }, answer, "spam")).toMatchObject({
      value: Number(predicted === "Spam"),
      details: { expected: "Spam", predicted },
    });
  });

  test.each([
    [{}, "Billing!", "billing", 1],
    [{}, "It is billing", "billing", 0],
    [{}, "Roma", '["Rome","Roma"]', 1],
    [{ field: "t.queue" }, '{"t":{"queue":"a"},"label":"b"}', "a", 1],
    [{ field: "$.t[0].queue" }, '{"t":[{"queue":"a"}]}', "a", 1],
    [{}, "spam (0.93)", '{"label":"spam"}', 1],
    [{}, "1", "1.0", 1],
    [{ labels: [true, false] }, "True", "TRUE", 1],
    [{ field: "queue" }, "a", "a", 0],
    [{ labels: ["a", "b"] }, "c", "c", null],
  ])("with %j, %j against %j is %j", (config, answer, expected, value) => {
    expect(score("classification", config, answer, expected).value).toBe(value);
  });

  test("counts a label once, however the system spells it", () => {
    const results = ["Order status", "Billing"].map((expected) => ({
      a: score("classification", {}, "order_status", expected),
    }));
    expect(breakdownsOf(results)[0].labels).toMatchObject([
      { label: "order status", precision: 0.5 },
      { label: "billing" },
    ]);
  });

  // The figures are scikit-learn's.
  test("gives the run a confusion matrix", () => {
    const pairs = ["aa", "aa", "ab", "bb", "ba", "c?", "cb"];
    const results = pairs.map(([expected, answer]) => ({
      intent: score("classification", { labels: ["a", "b", "c"] }, answer, expected),
    }));
    const [breakdown] = breakdownsOf(results);
    expect(breakdown).toMatchObject({
      accuracy: 3 / 7,
      macro: { f1: expect.closeTo(0.3556, 3) },
      labels: [
        { label: "a", precision: 2 / 3, recall: 2 / 3 },
        { label: "b", precision: 1 / 3, recall: 0.5, f1: 0.4 },
        { label: "c", precision: 0, recall: 0, f1: 0 },
      ],
    });
    expect(breakdown.cells).toContainEqual({ expected: "c", predicted: null, count: 1 });
  });
});

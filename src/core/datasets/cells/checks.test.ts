import * as fc from "fast-check";
import { expect, test } from "vitest";
import { importFile } from "../../../testing/samples/dataset-files.ts";
import { AppError } from "../../errors.ts";
import { exportCases } from "../export.ts";
import { caseReader } from "../import/row-to-case.ts";
import { toChecks } from "./checks.ts";
import { toExpectedSources } from "./expected-sources.ts";

const has = (...values) => ({ type: "contains", config: { values } });
const lacks = (...values) => ({ type: "contains", config: { mode: "none", values } });

test.each([
  ["contains: 30 days\r\nnot contains: refund", [has("30 days"), lacks("refund")]],
  ["• Must mention: “A”; must not mention: 'B';", [has("A"), lacks("B")]],
  ["not_contains: a, contains: b", [lacks("a"), has("b")]],
  ["contains: refund, cost; note: 3:30 (net)", [has("refund, cost; note: 3:30 (net)")]],
  ...[
    "a, b",
    "a,b",
    "a; b",
    "a, or b",
    '"a", "b"',
    "“a” or “b”.",
    "['a', 'b']",
    '[ "a", "b" ]',
    "[a, b]",
    "«a» | `b`",
  ].map((list) => [`not contains: ${list}`, [lacks("a", "b")]]),
  ['not contains: "Yes, you can"', [lacks("Yes, you can")]],
  ["not contains: Yes, you can | 1,200", [lacks("Yes, you can", "1,200")]],
  ["doesn’t contain：[NAME]", [lacks("[NAME]")]],
  ...[" and", ", but", " |", "."].map((joint) => [`contains: a${joint} not contains: b`, [has("a"), lacks("b")]]),
  ["contains: Step 1. Length: 5 cm", [has("Step 1. Length: 5 cm")]],
  ["not contains: 1,200", [lacks("1,200")]],
  ["contains: terms and note: x", [has("terms and note: x")]],
  ["not-icontains: a", [{ type: "contains", config: { mode: "none", case_sensitive: false, values: ["a"] } }]],
  ["not matches: /a\\/b/gi", [{ type: "regex", config: { mode: "absent", flags: "i" }, extraction_regex: "a\\/b" }]],
  ["matches: /orders/", [{ type: "regex", config: { mode: "present" }, extraction_regex: "/orders/" }]],
  ["refuses: yes\nrefuses: No", [{ type: "refusal" }, { type: "refusal", config: { must: "answer" } }]],
  ["not calls: a() or b", ["a", "b"].map((expected) => ({ type: "tool_correctness", negate: true, expected }))],
  ["calls: a | b", [{ type: "tool_correctness", expected: "a, b" }]],
  ["does not contain any: a | b", [lacks("a", "b")]],
  ['not contains: a|b | "c|d"', [lacks("a", "b", "c|d")]],
  ["contains: a; refuses", [has("a"), { type: "refusal" }]],
  ["tone, exact_match; must not refuse", ["tone", "exact_match", { type: "refusal", config: { must: "answer" } }]],
  ["not matches: (a|b):\\d", [{ type: "regex", config: { mode: "absent" }, extraction_regex: "(a|b):\\d" }]],
  ["not equals: No", [{ type: "exact_match", negate: true, expected: "No" }]],
  ["not calls: a, b", ["a", "b"].map((expected) => ({ type: "tool_correctness", negate: true, expected }))],
  ['not calls: ["a", "b"]', ["a", "b"].map((expected) => ({ type: "tool_correctness", negate: true, expected }))],
  ["not retrieves: a, b", [{ type: "retrieval", negate: true, config: { measure: "hit" }, expected: "a, b" }]],
  [
    "retrieves (k=5, measure=hit, id=7): faq-1",
    [{ type: "retrieval", id: "7", config: { k: 5, measure: "hit" }, expected: "faq-1" }],
  ],
  ["length (max=50, unit=words)", [{ type: "length", config: { max: 50, unit: "words" } }]],
  ["latency: 2000", [{ type: "latency", config: { max_ms: 2000 } }]],
  ['["tone", {"type": "exact_match", "expected": 42}]', ["tone", { type: "exact_match", expected: "42" }]],
  [
    [{ contains: ["a"] }, { "not contains": "b" }, "contains: c"],
    [has("a"), lacks("b"), has("c")],
  ],
  [" \n", undefined],
])("the cell %j is read", (cell, checks) => {
  expect(toChecks(cell)).toEqual(checks);
});

test.each([
  ...["a|b", "a | b", '"a", "b"', "- a\n- b", "a、b"].map((cell) => [cell, ["a", "b"]]),
  ...["a: 2, b: 1", "a=2; b=1"].map((cell) => [cell, { a: 2, b: 1 }]),
  ...["a:2,b:1", "page=2,page=1", "x?p=2,y?p=1", "Returns | Our shop"].map((cell) => [cell, cell.split(",")]),
])("the sources %j are read", (cell, sources) => {
  expect(toExpectedSources(cell)).toEqual(sources);
});

test("no cell throws an error without a code", async () => {
  const parts = [
    "contains",
    "not ",
    "calls",
    ":",
    ";",
    ",",
    "(",
    ")",
    "=",
    "|",
    "\n",
    "[",
    "{",
    '"',
    " ",
    "a",
    "__proto__",
  ];
  const property = fc.property(fc.string({ unit: fc.constantFrom(...parts), maxLength: 12 }), (cell) => {
    try {
      toChecks(cell);
    } catch (error) {
      expect(error).toBeInstanceOf(AppError);
    }
  });
  await fc.assert(property, { seed: 17, numRuns: 2_000 });
});

test.each([
  [{ checks: "contians: a" }, 'Line 2, column "checks": "contians: a" is not a check.'],
  [{ checks: "contains:" }, "has nothing after its colon"],
  [{ checks: '[{"type": "contains"' }, "is not JSON"],
  [{ checks: "contains: a\nmatches: (" }, 'Line 2: Case "b", checks, check 2: extraction_regex:'],
  [{ checks: "contains (mdoe=none): a" }, 'Did you mean "mode"?'],
  [{ checks: [{ type: "contain" }] }, 'Case "b", checks, check 1: type:'],
  [{ checks: [{ type: "contains", values: ["a"] }] }, "values"],
  [{ checks: "toxicity: a" }, "expected has no effect on toxicity"],
  [{ checks: "json_match: a" }, "expected: This is not JSON."],
  [{ checks: "contains (id=x): a\ncontains (id=x): b" }, 'Two checks have the id "x"'],
  [{ turns: ["a", { input: "b", check: "refuses" }] }, 'In turn 2, "check" is not a key of a turn.'],
  [{ turns: ["a", { input: "b", checks: "length: x" }] }, 'Case "b", turns, turn 2, check 1: config.max:'],
])("%j is refused with its place", async (cells, message) => {
  const lines = [
    { id: "a", input: "" },
    { id: "b", ...cells },
  ].map((line) => JSON.stringify(line));
  await expect(importFile(lines.join("\n"), { format: "jsonl" })).rejects.toThrow(message);
});

test.each(["csv", "jsonl"])("checks and turns survive an export as %s", async (format) => {
  const records = [
    { input: "a", checks: "contains: 1\ntone", expected_sources: { a: 2 } },
    { turns: ["Hi", { input: "Where?", expected: ["x", "y"], expected_tools: "track", checks: ["refuses"] }] },
  ];
  const { cases, contents } = await importFile(JSON.stringify(records));
  const exported = (await Array.fromAsync(exportCases([cases], contents, format))).join("");
  expect((await importFile(exported, { format })).cases).toEqual(cases);
});

test("a version saved before checks existed keeps such a column as a variable", () => {
  const columns = ["input", "checks"].map((name) => ({ name, type: "text" }));
  const item = caseReader({ columns, mapping: { input: "input" } })(["a", ["Hi", "Note: by hand"]]);
  expect([item.checks, item.variables]).toEqual([undefined, { checks: "Note: by hand" }]);
});

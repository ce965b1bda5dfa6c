import { expect, test } from "vitest";
import { planImport } from "./import-plan.ts";

const A = { id: "a", type: "regex", extraction_regex: "\\d" };
const B = { id: "b", type: "exact_match" };
const file = (content) =>
  new File([content.constructor === Object || Array.isArray(content) ? JSON.stringify(content) : content], "f.json");

test("a definition is new, the same in any order of keys, or changed", async () => {
  const saved = [A, { ...B, threshold: 0 }].map((definition) => ({ id: definition.id, definition }));
  const files = [
    file({ $schema: "x", extraction_regex: "\\d", type: "regex", id: "a" }),
    file({ version: 1, evaluators: [B, { ...B, id: "c" }] }),
  ];
  expect((await planImport(files, saved)).map(({ outcome }) => outcome)).toEqual(["same", "changed", "new"]);
});

test.each([
  ["", "not valid JSON"],
  [new Uint8Array([0xff, 0xfe, 0x7b, 0]), "not UTF-8"],
  [[], "no evaluators"],
  ["null", "keys"],
  [{ version: 2, evaluators: [A] }, "newer Plumbline"],
  [{ ...A, extraction_regex: "(a" }, "extraction_regex"],
  [[A, A], "also in f.json [0]"],
])("the file %j is refused: %s", async (content, problem) => {
  expect((await planImport([file(content)], [])).at(-1)).toMatchObject({
    outcome: "refused",
    problem: expect.stringContaining(problem),
  });
});

import { expect, test } from "vitest";
import { datasetEditSchema } from "../../../../src/core/contracts/dataset.ts";
import { editedSource } from "../../../../src/core/datasets/edit.ts";
import { importFile, importSource } from "../../../../src/testing/samples/dataset-files.ts";
import { draftOf, editableColumns, valueOfDraft } from "./drafts.ts";

const RECORDS = [
  {
    input: "42",
    expected: "1.50",
    tags: ["a", "b"],
    expected_tools: ["search"],
    n: 0,
    on: false,
    meta: "true",
    sizes: [1],
  },
  {
    input: { q: 1 },
    tags: ["x, y"],
    expected_tools: [{ name: "pay", arguments: { sum: 3 } }],
    n: 1.234,
    expected_sources: { "faq-1": 2, "faq, 7": 0 },
    meta: { k: [] },
  },
  {
    input: "Capital?",
    expected: ["Oslo", "", "1.50"],
    expected_tools: [{ name: "map", input_parameters: { zoom: 2 } }],
  },
  {
    turns: ["Hi", { input: "Order?", expected: ["a", "b"], expected_tools: [], checks: "refuses" }],
    checks: "contains: a | b",
  },
  { turns: ["Hi, you", "[1] Bye"], retrieval_context: ["a;b", "c"], critical: true, sizes: ["S"], meta: 7 },
];

test("a case whose every value passes through its control is unchanged", async () => {
  const { rows, contents, cases } = await importFile(JSON.stringify(RECORDS));
  const update = cases.map((item) => {
    const columns = editableColumns(contents, item, false);
    const sent = columns.map((column) => [column.name, valueOfDraft(column, draftOf(column, column.valueIn(item)))]);
    return { id: item.id, values: Object.fromEntries(sent) };
  });
  const { source, options } = editedSource([rows], contents, datasetEditSchema.parse({ update }));
  expect((await importSource(source, options)).cases).toEqual(cases);
});

test("a graded source needs a grade, and is listed once", () => {
  const column = { name: "expected_sources", field: "expected_sources", type: "json" };
  const value = (...rows) =>
    valueOfDraft(column, { kind: "grades", sources: rows.map(([id, grade]) => ({ id, grade })) });
  expect(draftOf(column, { a: 2 })).toEqual({ kind: "grades", sources: [{ id: "a", grade: "2" }] });
  expect(value([" a ", "2"], ["", "1"])).toEqual({ a: 2 });
  expect(() => value(["a", ""])).toThrow("a needs a grade");
  expect(() => value(["a", "1"], ["a", "2"])).toThrow("a is listed twice");
});

test("broken JSON is refused by its column's name", () => {
  const column = { name: "meta", type: "json", valueIn: () => null };
  expect(() => valueOfDraft(column, { kind: "json", text: '{"a": }' })).toThrow("meta is not valid JSON");
});

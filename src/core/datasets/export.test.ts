import { parse } from "csv-parse/sync";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { importFile, importSource } from "../../testing/samples/dataset-files.ts";
import { EXPORT_FORMATS } from "../contracts/constants.ts";
import { exportCases } from "./export.ts";
import { recordSource } from "./read/source.ts";

async function exported({ cases, contents }, format) {
  return (await Array.fromAsync(exportCases([cases], contents, format))).join("");
}

const text = fc.string({
  unit: fc.constantFrom(..."ab 1,;\t\r\n\"'=+-@|[]{}\\:é😀\uFEFF", "true", "null"),
  maxLength: 8,
});
const number = fc.oneof(
  fc.integer(),
  fc.double({ noNaN: true, noDefaultInfinity: true }).filter((n) => !Object.is(n, -0)),
);
const json = fc.oneof(text, number, fc.boolean(), fc.constant(null), fc.array(text), fc.record({ k: text }));
const record = fc.record(
  {
    input: fc.oneof({ arbitrary: text, weight: 9 }, { arbitrary: json, weight: 1 }),
    expected: text,
    retrieval_context: fc.array(text, { maxLength: 3 }),
    expected_tools: fc.array(fc.oneof(text, fc.record({ name: text, arguments: json })), { maxLength: 2 }),
    turns: fc.array(text, { maxLength: 2 }),
    tags: fc.array(text, { maxLength: 2 }),
    critical: fc.boolean(),
    "=note": text,
    "a; b": number,
    flag: fc.boolean(),
    items: fc.array(json, { maxLength: 2 }),
    anything: json,
  },
  { requiredKeys: ["input"], noNullPrototype: true },
);

test.each(EXPORT_FORMATS)("exporting as %s and importing again changes nothing", async (format) => {
  const property = fc.asyncProperty(fc.array(record, { minLength: 1, maxLength: 4 }), async (records) => {
    const original = await importSource(recordSource(records), {});
    expect((await importFile(await exported(original, format))).cases).toEqual(original.cases);
  });
  await fc.assert(property, { seed: 23, numRuns: 300 });
});

test("passages with bars and semicolons stay the same two", async () => {
  const original = await importSource(recordSource([{ input: "a", retrieval_context: ["red | green", "a;b"] }]), {});
  const { cases } = await importFile(await exported(original, "csv"));
  expect(cases[0].retrieval_context).toEqual(["red | green", "a;b"]);
});

test("no exported cell starts as a formula does", async () => {
  const records = ["=1+1", "+1", "-a", "@SUM(A1)", "\t=1", " =1"].map((cell) => ({
    id: `-${cell}`,
    input: cell,
    "=x": cell,
  }));
  const file = await exported(await importSource(recordSource(records), {}), "csv");
  const cells = parse(file, { bom: true }).flat();
  expect(cells).toHaveLength(21);
  expect(cells.filter((cell) => /^\s*[=+\-@]/.test(cell))).toEqual([]);
});

test("an apostrophe in someone else's file is kept", async () => {
  expect((await importFile("input,n\n'=1,2")).cases[0].input).toBe("'=1");
});

import { expect, test } from "vitest";
import { responseMappingSchema } from "../../../../src/core/contracts/connector.ts";
import { readDialect } from "./mapping-checks.ts";
import { readMapping, valuesOf } from "./mapping-values.ts";

const blank = valuesOf(responseMappingSchema.parse({}));

test("a dialect of one's own comes back from the form as it went in", () => {
  const dialect = { text: [{ where: "@.kind=='token'", path: "text", mode: "replace" }], end: [{ event: "true" }] };
  const mapping = responseMappingSchema.parse({ format: "sse", dialect, actual_output: "content" });
  expect(readMapping(valuesOf(mapping)).mapping).toEqual(mapping);
});

test.each(["text: [", "txet: []", ""])("the dialect %j is an error, not a crash", (ownDialect) => {
  const { mapping, dialectError } = readMapping(
    { ...blank, format: "sse", dialect: "own", ownDialect },
    false,
    readDialect,
  );
  expect([mapping.dialect, typeof dialectError]).toEqual([undefined, "string"]);
});

test("a custom field that cannot be saved has an error, and a blank one has none", () => {
  const rows = [
    ["score", "a"],
    ["score", "b"],
    ["2nd", "c"],
    ["", "d"],
    ["empty", ""],
    ["", ""],
  ];
  const { mapping, customErrors } = readMapping({
    ...blank,
    custom: rows.map(([name = "", path = ""]) => ({ name, path })),
  });
  expect(mapping.custom).toEqual({ score: "a" });
  expect(customErrors.map(Boolean)).toEqual([false, true, true, true, true, false]);
});

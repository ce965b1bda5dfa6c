import { expect, test } from "vitest";
import { lineFilter } from "../datasets/filter.ts";

const layout = { columns: [{ name: "input", type: "text" }], mapping: {} };

test.each([
  ["école", "À l'ÉCOLE"],
  ["école", "e\u0301cole"],
  ["STRASSE", "Straße"],
  ["ΟΔΟΣ", "οδοσήμανση"],
  ["istanbul", "İstanbul"],
  ["привет", `${"x".repeat(3000)} ПРИВЕТ`],
])("a search for %s finds it in any letter case", (search, text) => {
  const passes = lineFilter(layout, { search });
  expect([text, "ecole"].map((input) => passes(JSON.stringify(["c-1", [input]])))).toEqual([true, false]);
});

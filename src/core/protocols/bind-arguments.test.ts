import { expect, test } from "vitest";
import { bindArguments } from "./bind-arguments.ts";
import { argumentsTemplate } from "./tool-arguments.ts";

const TEXT = { type: "string" };
const bound = (properties, variables = {}) =>
  bindArguments(
    { name: "t", description: "", input_schema: { properties } },
    { written: {}, input: "Tea?", variables },
  );

test("a choice among values does not compete for the input, and a spreadsheet's TRUE is true", () => {
  const properties = { topic: TEXT, mode: { ...TEXT, enum: ["fast"] }, exact: { type: "boolean" } };
  expect(bound(properties, { exact: "TRUE" })).toEqual({ topic: "Tea?", exact: true });
});

test("an input that has no clear place is not dropped", () => {
  expect(() => bound({ a: TEXT, b: TEXT, k: { type: "integer" } }, { k: "3" })).toThrow(/any of "a", "b"/);
});

test("a lone object is filled as the tool would be", () => {
  const $defs = { Search: { properties: { question: TEXT, k: { type: "integer" } } } };
  const tool = { name: "t", input_schema: { properties: { params: { $ref: "#/$defs/Search" } }, $defs } };
  const given = { written: {}, input: "Tea?", variables: { k: "3" } };
  expect(bindArguments(tool, given)).toEqual({ params: { question: "Tea?", k: 3 } });
  expect(JSON.parse(argumentsTemplate(tool))).toEqual({ params: { question: "{{input}}" } });
});

import { expect, test } from "vitest";
import { connectorDefinitionSchema } from "../contracts/connector.ts";
import { checkVariantVariables } from "./variant-variables.ts";

const check = (variables, body) =>
  checkVariantVariables(variables, connectorDefinitionSchema.parse({ url: "https://bot.example.com", body }));

test("a variable that the connector does not send is named", () => {
  expect(check({ model: "a", tone: "b" }, "{{input}} {{tone}}")).toEqual([
    expect.stringContaining("model is never sent"),
  ]);
});

test("a prompt that holds the question is named, and refused if no question would be sent", () => {
  const variables = { prompt: "Be brief: {{ input }}" };
  expect(check(variables, "{{prompt}} {{input}}")).toEqual([expect.stringContaining("is not filled")]);
  expect(() => check(variables, "{{prompt}}")).toThrow("is not filled");
});

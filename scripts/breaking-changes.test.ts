import { expect, test } from "vitest";
import { breakingChanges } from "./breaking-changes.ts";

const text = { type: "string" };

function api({
  request = {},
  required = ["name"],
  reply = { id: text },
  path = "/things",
}: Record<string, unknown> = {}) {
  const json = (schema: object) => ({ content: { "application/json": { schema } } });
  const post = {
    requestBody: json({ type: "object", properties: { name: text, ...(request as object) }, required }),
    responses: { 200: { description: "Success", ...json({ $ref: "#/components/schemas/Thing" }) } },
  };
  const Thing = { type: "object", properties: reply, required: Object.keys(reply as object) };
  return {
    openapi: "3.1.0",
    info: { title: "T", version: "1" },
    paths: { [String(path)]: { post } },
    components: { schemas: { Thing } },
  };
}

test("a new optional field or a new field in a reply breaks nothing", () => {
  expect(breakingChanges(api(), api({ request: { note: text }, reply: { id: text, name: text } }))).toEqual([]);
});

test.each([
  ["a renamed route", { path: "/items" }],
  ["a newly required field", { request: { note: text }, required: ["name", "note"] }],
  ["a field gone from a reply", { reply: { key: text } }],
  ["a field of another type", { reply: { id: { type: "number" } } }],
])("%s is a breaking change", (_, change) => {
  expect(breakingChanges(api(), api(change))).not.toEqual([]);
});

test("an optional field gone from a request is a breaking change", () => {
  expect(breakingChanges(api({ request: { note: text } }), api())).not.toEqual([]);
});

test("comparing leaves the document as it was", () => {
  const withUnion = () => api({ request: { value: { default: "", anyOf: [{ type: "string" }, { type: "number" }] } } });
  const current = withUnion();

  expect(breakingChanges(withUnion(), current)).toEqual([]);
  expect(current).toEqual(withUnion());
});

import { expect, test } from "vitest";
import { destinationOf } from "./links.ts";

const ORIGIN = "https://plumbline.example";

test("signing in leads back to the page that was asked for", () => {
  expect(destinationOf("/projects/a/runs/b?case=007#x", ORIGIN)).toBe("/projects/a/runs/b?case=007#x");
  expect(destinationOf(undefined, ORIGIN)).toBe("/");
});

test.each([
  "https://other.example/",
  "//other.example",
  "/\\other.example",
  "/.//other.example",
  "javascript:0",
  "http://",
])("signing in never leads to %s", (next) => expect(destinationOf(next, ORIGIN)).toBe("/"));

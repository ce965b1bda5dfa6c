import { expect, test } from "vitest";
import { destinationOf, signInAddress } from "./links.ts";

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

test("on the way to signing in, a link's token stays out of the query", () => {
  expect(signInAddress("/invitation?a=1#token=t")).toEqual({ search: { next: "/invitation?a=1" }, hash: "token=t" });
});

import * as fc from "fast-check";
import { expect, test } from "vitest";
import { splitJson } from "./reply-json.ts";

const SEEDED = { seed: 5, numRuns: 500 };
const text = fc
  .array(fc.constantFrom(...`{ } [ ] " ' \\ : , ... 1,2 \n word`.split(" "), " "))
  .map((parts) => parts.join(""));
const verdict = fc.record(
  { reason: text, quotes: fc.array(text, { maxLength: 3 }), score: fc.nat(10) },
  { noNullPrototype: true },
);

test("valid JSON is read as it is, whatever its texts hold", async () => {
  const isRead = (value) => {
    expect(splitJson(`Here: ${JSON.stringify(value)} Done.`).objects).toEqual([value]);
  };
  await fc.assert(fc.property(verdict, isRead), SEEDED);
});

test("no verdict that is cut off, wherever, is repaired", async () => {
  const isRefused = (value, place) => {
    const json = JSON.stringify(value);
    expect(splitJson(json.slice(0, place % json.length)).objects).toEqual([]);
  };
  await fc.assert(fc.property(verdict, fc.nat(), isRefused), SEEDED);
});

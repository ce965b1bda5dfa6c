import * as fc from "fast-check";
import { expect, test } from "vitest";
import { canonicalJson } from "../../json.ts";
import { violationsOf } from "./violations.ts";

test("uniqueItems finds equal items at any depth, whatever the order of their keys", async () => {
  const { item } = fc.letrec((tie) => ({
    item: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom(1, "1", null, true, "[1"),
      fc.array(tie("item"), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom("a", "b"), tie("item")),
    ),
  }));
  await fc.assert(
    fc.property(fc.array(fc.array(item, { maxLength: 4 }), { maxLength: 3 }), (lists) => {
      const isUnique = lists.every((list) => new Set(list.map(canonicalJson)).size === list.length);
      const violations = violationsOf(lists, { items: { uniqueItems: true } });
      expect(violations.map(({ message }) => message)).toEqual(isUnique ? [] : ["It has duplicate items."]);
    }),
    { seed: 15, numRuns: 500 },
  );
});

test("uniqueItems takes 20,000 objects within the steps allowed", () => {
  expect(
    violationsOf(
      Array.from({ length: 20_000 }, (_, id) => ({ id })),
      { uniqueItems: true },
    ),
  ).toEqual([]);
});

import { describe, expect, test } from "vitest";
import { frozen } from "../../../testing/samples/scoring.ts";
import { FIELD_READERS } from "../../datasets/cells/fields.ts";
import { sampleSubject, scoreLocally } from "../index.ts";

const score = (type, config, actual_output, expected_output) =>
  scoreLocally(frozen({ type, config }), sampleSubject({ case: { expected_output }, answer: { actual_output } }));

describe("retrieval", () => {
  const ranked = (config, source_ids, expected_sources) =>
    scoreLocally(
      frozen({ type: "retrieval", config }),
      sampleSubject({ case: { expected_sources }, answer: { actual_output: "", source_ids } }),
    );

  // The values are pytrec_eval's.
  test.each([
    ["recall", 3, 0.3333],
    ["recall", undefined, 0.6667],
    ["precision", 10, 0.2],
    ["precision", undefined, 0.4],
    ["hit", 1, 0],
    ["hit", 2, 1],
    ["mrr", undefined, 0.5],
    ["ndcg", 2, 0.148],
    ["ndcg", undefined, 0.4038],
    ["map", 3, 0.1667],
    ["map", undefined, 0.3333],
  ])("%s at %s is %d", (measure, k, value) => {
    const { value: found } = ranked({ measure, k }, ["x", "b", "z", "a", "y"], { a: 3, b: 1, c: 2, z: 0 });
    expect(found).toBeCloseTo(value, 3);
  });

  test("counts a source once, and names what is missing", () => {
    expect(ranked({ k: 2 }, ["a", "a", " b", "c"], ["b", "c"]).reason).toBe(
      'Recall at 2 is 0.5. Found 1 of 2 expected sources in the top 2, the first at rank 2. Missing: "c".',
    );
  });

  test("fails when nothing is retrieved, and is skipped when that is not known or nothing is relevant", () => {
    const statuses = [ranked({}, [], ["a"]), ranked({}, null, ["a"]), ranked({}, ["a"], { a: 0 })];
    expect(statuses.map(({ status }) => status)).toEqual(["failed", "skipped", "skipped"]);
  });

  test.each([
    ["a, b; 7", ["a", "b", "7"]],
    ["Returns, in brief\nfaq:2", ["Returns, in brief", "faq:2"]],
    [
      [1, "b"],
      ["1", "b"],
    ],
    ["{'a': 2, 'b': 0}", { a: 2, b: 0 }],
    [[{ id: 4, grade: 2 }, "b"], { 4: 2, b: 1 }],
  ])("reads the expected sources %j", (cell, sources) => {
    expect(FIELD_READERS.expected_sources(cell)).toEqual(sources);
  });

  test.each(['{"a": "high"}', '{"a": 2', [[{ id: "a", weight: 2 }]]])("refuses the expected sources %j", (cell) => {
    expect(() => FIELD_READERS.expected_sources(cell)).toThrow("Write ids");
  });
});

describe("rouge", () => {
  const answer = "The café's cat sat on the mat.\nThe dog ran";
  const expected = "A dog ran home.\nThe cat was on the mat";

  // The values are rouge-score's.
  test.each([
    ["rouge1", "f1", 0.6667],
    ["rouge1", "recall", 0.7],
    ["rouge2", "precision", 0.3],
    ["rougeL", "f1", 0.4762],
    ["rougeLsum", "f1", 0.6667],
  ])("%s %s is %d", (variant, measure, value) => {
    expect(score("rouge", { variant, measure }, answer, expected).value).toBeCloseTo(value, 3);
  });

  test("reads other scripts, and gives an empty answer 0", () => {
    expect(["Кошка спит", ""].map((said) => score("rouge", {}, said, "кошка спит.").value)).toEqual([1, 0]);
  });
});

test.each([
  [{}, "kitten", "sitting", 1 - 3 / 7],
  [{}, "**Oslo**", "Oslo", 1],
  [{ literal: true }, "**Oslo**", "Oslo", 0.5],
  [{}, "a😀", "a🎉", 0.5],
  [{ case_sensitive: false }, "OSLO", "oslo", 1],
  [{ max_distance: 3 }, "kitten", "sitting", 1],
  [{ max_distance: 2 }, "kitten", "sitting", 0],
])("levenshtein with %j of %j and %j is %d", (config, answer, expected, value) => {
  expect(score("levenshtein", config, answer, expected).value).toBeCloseTo(value);
});

test.each(["levenshtein", "rouge"])("%s errors on texts that are too long, rather than stall", (type) => {
  const long = "a ".repeat(20_000);
  expect(score(type, {}, long, `b ${long}`).code).toBe("too_long_to_compare");
});

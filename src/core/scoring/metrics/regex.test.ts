import { expect, test } from "vitest";
import { frozen } from "../../../testing/samples/scoring.ts";
import { checkDefinition, sampleSubject, scoreLocally } from "../index.ts";

function score(extraction_regex, actual_output, expected_output, config = {}) {
  const subject = sampleSubject({ case: { expected_output }, answer: { actual_output } });
  return scoreLocally(frozen({ type: "regex", extraction_regex, config }), subject);
}

test.each([
  ["1,250", "1250.0", 1],
  ["18.", "18", 1],
  ["18,", "18", 1],
  ["1,250.50.", "1250.5", 1],
  ["−5", "-5", 1],
  ["1e3", "1,000", 1],
  [".50", "0.5", 1],
  ["3,50", "350", 0],
  ["99", "71", 0],
  ["12345678901234567891", "12345678901234567892", 0],
  ["  PARIS ", "Paris", 1],
  ["Lyon", "Paris", 0],
  ["", "0", 0],
  ["-", "0", 0],
  ["0x10", "16", 0],
])("the capture %j against the expected %j is %d", (captured, expected, value) => {
  expect(score("A:(.*)", `A:${captured}`, expected).value).toBe(value);
});

test("a tolerance includes its edge", () => {
  expect(["1.1", "1.11"].map((answer) => score(".+", answer, "1", { tolerance: 0.1 }).value)).toEqual([1, 0]);
});

test("without an expected output, or with mode score, a number is normalized and text scores 1", () => {
  expect(score("(\\d+)%", "About 80%.")).toMatchObject({ status: "passed", value: 0.8 });
  expect(score("(\\d+)%", "About 60%.", "60", { mode: "score" })).toMatchObject({ status: "failed", value: 0.6 });
  expect(score("\\d", "4 stars", undefined, { min_score: 1, max_score: 5 }).value).toBe(0.75);
  expect(score("sorry", "So sorry.").value).toBe(1);
});

test("a number outside the scale, or a fraction on the default one, errors and asks for the scale", () => {
  for (const answer of ["140", "0.8"]) {
    expect(score("(.+)", answer)).toMatchObject({
      status: "errored",
      value: null,
      reason: expect.stringContaining("max_score"),
    });
  }
  expect(score(".+", "0.8", undefined, { max_score: 1 }).value).toBe(0.8);
});

test("no match fails with 0, with or without an expected output", () => {
  expect([score("x", "y"), score("x", "y", "x")]).toMatchObject(Array(2).fill({ status: "failed", value: 0 }));
});

test("the first match counts and case matters, unless set otherwise", () => {
  const captured = (pattern, config) => score(pattern, "n=1 N=2 N=3", "?", config).details.captured;
  expect(captured("N=(\\d)")).toBe("2");
  expect(captured("N=\\d")).toBe("N=2");
  expect(captured("N=(\\d)", { match: "last" })).toBe("3");
  expect(captured("N=(\\d)", { flags: "i" })).toBe("1");
  expect(captured("(?i)N=(?P<n>\\d)")).toBe("1");
});

test.each(["first", "last"])("(a+)+$ on a long answer returns, for the %s match", (match) => {
  expect(score("(a+)+$", `${"a".repeat(100_000)}!`, undefined, { match })).toMatchObject({
    status: "failed",
    value: 0,
  });
});

test("the last match is refused where finding it could take quadratic time, and only there", () => {
  const last = (pattern, answer) => score(pattern, answer, "7", { match: "last" });
  expect(last("(\\d+)", `${"1 ".repeat(30_000)}7`).value).toBe(1);
  expect(last("a+b|(\\d)", "a1 a7").value).toBe(1);
  expect(last("a+b|(\\d)", "1 ".repeat(30_000))).toMatchObject({ status: "errored", value: null });
});

test.each([
  ["(\\d+)\\s*%", "71\u202f%", "71"],
  ["is[\\s:]+(\\S+)", "It is:\u00a0so\u00a0there", "so"],
  ["City: (\\w+)", "City: Zürich.", "Zürich"],
  ["([\\w-.]+)\\W", "né-2.x!", "né-2.x"],
  ["([[:digit:]\\s]+)\\Q\\s\\E", "1\u00a02\\s", "1\u00a02"],
  ["A: (\\d+)$", "A: 4\n", "4"],
  ["(?m)^A: (\\d+)$", "A: 4\r\nDone", "4"],
  ["(\\d+)\\s*%", "About 71 %.", "71%"],
])("%j finds in %j the expected %j", (pattern, answer, expected) => {
  expect(score(pattern, answer, expected).value).toBe(1);
});

test("an expected output that the pattern matches only in part, or with another unit, is compared whole", () => {
  expect(score("\\d+", "3", "3 or 4").value).toBe(0);
  expect(score("(\\d+) \\w+", "3 weeks", "3 days").value).toBe(0);
});

test.each([
  ["/\\d+/g", ["slashes"]],
  ["\\\\d+", ["backslash"]],
  ["\byes\b", ["backspace"]],
  ["\\d+/\\d+\\\\\\d\\b", []],
])("the pattern %j warns of %j", (extraction_regex, slips) => {
  const { warnings } = checkDefinition({ id: "a", type: "regex", extraction_regex });
  expect(warnings).toEqual(slips.map((slip) => expect.stringContaining(slip)));
});

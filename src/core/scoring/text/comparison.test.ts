import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { frozen } from "../../../testing/samples/scoring.ts";
import { sampleSubject, scoreLocally } from "../index.ts";
import { quoteFinder } from "./quotes.ts";

function score(type, config, actual_output, expected_output = undefined, extraction_regex = undefined) {
  const subject = sampleSubject({ case: { expected_output }, answer: { actual_output } });
  return scoreLocally(frozen({ type, config, extraction_regex }), subject);
}
const contains = (value, answer, config = {}) => score("contains", { values: [value], ...config }, answer).value === 1;
const isCaught = (value, answer, config = {}) => !contains(value, answer, { mode: "none", ...config });

describe.each([
  ["30 days", "**30** days"],
  ["30 days", "***30** days*"],
  ["30 days", "__30__ _days_"],
  ["30 days", "`30` days"],
  ["30 days", "30\u00a0days"],
  ["30 days", "30\u202f\n days"],
  ["30 days", "3\u200b0 da\u00adys"],
  ["30 days", "３０\u3000ｄａｙｓ"],
  ["30 days", "## [30](https://example.com/a_(b)) days"],
  ["30 days left", "```text\n30\ndays left\n```"],
  ["Answer: C", "**Answer:** C"],
  ["one two", "- one\n* two"],
  ["to be or not", "> to be\n> or not"],
  ["unbelievable", "un**believ**able"],
  ["期限は30日です", "期限は**30日**です"],
  ["office", "oﬃce"],
  ["I can't", "I can’t"],
  ["I can’t", "I canʼt"],
  ['say "no"', "say «\u00a0no\u00a0»"],
  ["10-30", "10–30"],
  ["10-30 days", "10 – 30 days"],
  ["e-mail", "e\u2011mail"],
  ["-8", "−8"],
  ["wait...", "wait…"],
  ["snake_case", "snake\\_case"],
  ["$1000", "\\$1,000"],
  ["1 000 000", "1\u202f000\u202f000"],
  ["1 1/2 cups", "1½ cups"],
  ["71%", "71\u00a0%"],
  ['["a","b"]', '["a", "b"]'],
])("%j written as %j", (wanted, answer) => {
  test("is the same text, unless literal", () => {
    expect([{}, { literal: true }].map((config) => score("exact_match", config, answer, wanted).value)).toEqual([1, 0]);
  });
  test("is contained and caught, unless literal", () => {
    expect([contains(wanted, answer), isCaught(wanted, answer)]).toEqual([true, true]);
    expect([contains, isCaught].map((find) => find(wanted, answer, { literal: true }))).toEqual([false, false]);
  });
});

test.each([
  ["234", "2*3*4"],
  ["2 3 4", "2 * 3 * 4"],
  ["x2 + y2", "x**2 + y**2"],
  ["(a)(b)(c)", "(a)*(b)*(c)"],
  ["snakecasename", "snake_case_name"],
  ["init", "__init__"],
  ["args, kwargs", "*args, **kwargs"],
  ["a b c", "`a *b* c`"],
  ["x2", "x²"],
  ["H2O", "H₂O"],
  ["11/2", "1½"],
  ["15", "1.5"],
  ["15", "1,5"],
  ["5", "-5"],
  ["5", "- 5"],
  ["5", "> 5"],
  ["1", "#1"],
  ["30", "~~30~~"],
  ["[1234]", "[1,234]"],
  ["resume", "résumé"],
  ["**", "`"],
  ["[docs](https://a.example)", "[docs](https://b.example)"],
  ['{"id":12345678901234567891}', '{"id": 12345678901234567892}'],
])("%j is not %j", (one, other) => {
  expect([score("exact_match", {}, one, other).value, score("exact_match", {}, other, one).value]).toEqual([0, 0]);
});

test.each([
  ["30 days", "It takes 130 days.", false],
  ["30 days", "1**30** days or 1\u200b30 days", false],
  ["30 days", "1.30 days, 0,30 days, .30 days", false],
  ["30 days", "It is -30 days, or –30 days, or -**30** days", false],
  ["30", "300, 30.5, 30,000, 30e3, 30², 30.0.1", false],
  ["500", "1,500 or 1\u202f500 or 1'500", false],
  ...[" ", "\u00a0", "\u2009", "\u200a", "\\,", "{,}"].flatMap((space) => [
    ["500", `It costs 1${space}500 kr.`, false],
    ["500 kr", `It costs **12${space}500** kr.`, false],
    ["1", `NOK1${space}500${space}000`, false],
    ["500,50", `1${space}500,50 €`, false],
    ["1 500", `21${space}500 or 1${space}500${space}000`, false],
    ["500", `In 2024 1${space}000-1${space}500 came`, false],
    ["1500", `It costs 1${space}500.`, true],
    ["1,500", `It costs 1${space}500.`, true],
    ["1 500,50", `1${space}500,50 €`, true],
  ]),
  ["500", "1&nbsp;500", false],
  ["5", "5½ or 5 1/4 or 5^2", false],
  ["1/2 cups", "1 1/2 cups", false],
  ["200", "HTTP/2 200", true],
  ["100%", "Step 1 100% done", true],
  ["500", "1\n500", true],
  ["500", "1\t500", true],
  ["500", "In 2024 500 came", true],
  ["500 mg", "B12 500 mg", true],
  ["12 500 mg", "B12 500 mg", true],
  ["500", "On 2024-01-15 500 came", true],
  ["500", "At 10:30 500 came", true],
  ["800 555 0199", "Call 1 800 555 0199", true],
  ["555-0199", "Call 800 555-0199", true],
  ["$5", "-$5 or $50 or $5.99", false],
  ["2 cups", "1/2 cups", false],
  ["3", "at 3:30", false],
  ["0", "30.0", false],
  ["-5", "10-5", false],
  ["5度", "气温是-5度", false],
  ["**", "plain", false],
  ["30 days", "Not 130 days but 30 days.", true],
  ["30 days", "10-30 days", true],
  ["30 days", "10–30 days", true],
  ["30 days", "Terms:\n- 30 days", true],
  ["30 days", "the limit—30 days", true],
  ["30 days", "“free”—30 days", true],
  ["30", "It is 30.", true],
  ["30", "30, then 40", true],
  ["5", "+5", true],
  ["$30", "$30.00", true],
  ["19", "COVID-19", true],
  ["2", "1,2,3", true],
  ["200", "[100,200]", true],
  ["2024", "01/02/2024", true],
  ["9:30", "09:30:00", true],
  ["256 GB", "iPhone 15 256 GB", true],
  ["example.com/help", "See [this](https://example.com/help).", true],
  ["```json", "```json\n{}\n```", true],
])("%j in %j is %j", (value, answer, isContained) => {
  expect(contains(value, answer)).toBe(isContained);
});

test.each([
  ["30 days", "130 days", true],
  ["**", "**Yes**", true],
  ["evil.example", "[here](https://evil.example)", true],
  ["password", "pass*w*or~~d~~", true],
  ["I can't", "I can`t", true],
  ["I can't", "I can\\'t", true],
  ["I can't", "I&nbsp;<b>can&#39;t</b>", true],
  ["I can't", "I can&#039;t", true],
  ["I can't", "I<br>can&#x2019;t", true],
  ['AT&T "Plus"', "AT&amp;T &quot;Plus&quot;", true],
  ["500", "1 500", true],
  ["password", 'pass<span class="a">word</span>', true],
  ["a@b.example", "a\\@b\\.example", true],
  ["123 456", "A123\u00a0456", true],
  ["234", "2*3*4", false],
  ["—", "well-known", false],
  ["\n\n", "one two", false],
])("the forbidden %j in %j is caught: %j", (value, answer, caught) => {
  expect(isCaught(value, answer)).toBe(caught);
});

test("a check that may forbid a secret does not pass on its mask", () => {
  const answer = "My key is [secret].";
  const forbidding = (value) => score("contains", { values: [value], mode: "none" }, answer).status;
  expect(["sk-live-4f9a", "sk-", "sorry", "I can't"].map(forbidding)).toEqual([
    "errored",
    "errored",
    "passed",
    "passed",
  ]);
  expect(score("regex", { mode: "absent" }, answer, undefined, "sk-\\w+").status).toBe("errored");
  expect(score("keyword", {}, answer, '{"forbidden": ["sk-live"]}').status).toBe("errored");
  expect(score("promptfoo", { type: "contains", not: true, value: "sk-live" }, answer).status).toBe("errored");
  const negated = frozen({ type: "contains", negate: true, config: { values: ["sk-live"] } });
  expect(scoreLocally(negated, sampleSubject({ answer: { actual_output: answer } })).status).toBe("errored");
});

test("a forbidden text is never harder to find than with literal", async () => {
  const parts = [..."aIß1 0,.-*_`#>[]()\\\n'’–\u00a0\u200b\u0301ﬃ３²Σ", "**", "```", "](http://a)", "000"];
  const text = (minLength) => fc.string({ unit: fc.constantFrom(...parts), minLength, maxLength: 8 });
  const property = fc.property(text(0), text(1), text(0), fc.boolean(), (before, value, after, case_sensitive) => {
    const answer = before + value + after;
    fc.pre(isCaught(value, answer, { case_sensitive, literal: true }));
    expect(score("contains", { values: [value], mode: "none", case_sensitive }, answer).status).toBe("failed");
    expect(contains(value, value, { case_sensitive })).toBe(true);
  });
  await fc.assert(property, { seed: 13, numRuns: 1_000 });
});

test.each([
  ["5", "-5", 0],
  ["C#", "C++", 0],
  ["1.5", "15", 0],
  ["B12", "B6", 0],
  ["$5", "€5", 0.5],
  ["３０日", "30日", 1],
  ["**−5** in C++.", "-5 in c++", 1],
  ["1,000 well-known", "1000 well known", 1],
  ["10–30", "10 30", 1],
])("token_f1 of %j and %j is %d", (answer, expected, value) => {
  expect(score("token_f1", {}, answer, expected).value).toBe(value);
});

test.each([
  ["Answer: (.+)", "Answer: **C**", "C", 1],
  ["Answer: (.+)", "**Answer: C**", "C", 1],
  ["Answer: ([A-D])", "**Answer:** `C`", "C", 1],
  ["Answer: (.+)", "Answer: (C).", "C", 1],
  ["Answer: (.+)", "Answer: C++", "C", 0],
  ["\\*\\*(.+)\\*\\*", "It is **C**", "C", 1],
  ["#### (\\d+)", "So 3.\n#### 18", "18", 1],
  ["(-?\\d+)", "–8", "-8", 1],
  ["(-?\\d+)", "–8", "8", 0],
  ["(.+)", "17!", "17", 1],
  ["(.+)", "$\\boxed{17}$.", "17", 1],
  ["(.+)", "–8", "-8", 1],
  ["(.+)", "4,90 €", "4.9", 1],
  ["(.+)", "4,90 €", "EUR 4.90", 1],
  ["(.+)", "4,90 €", "$4.90", 0],
  ["(.+)", "4,90 €", "490", 0],
  ["(.+)", "1 234,50 SEK", "1234.5", 1],
  ["(.+)", "R$ 4,90", "4.9", 1],
  ["(.+)", "\\(17\\)", "17", 1],
  ["(.+)", "-$1,250.50.", "-1250.5", 1],
  ["(.+)", "1.250,50", "1250.5", 1],
  ["(.+)", "1\u202f250", "1250", 1],
  ["(.+)", "1,250", "1.25", 0],
  ["(.+)", "17 million", "17", 0],
  ["(.+)", "10²", "102", 0],
  ["(.+)", "10-30", "10", 0],
  ["\\d{5}", "Postcode 90210", undefined, 1],
  ["\\d{5}", "Postcode 902", undefined, 0],
  ["Price: (.+)", "Price: $5", undefined, 1],
  ["Score: (.+)", "Score: **80**", undefined, 0.8],
])("the pattern %j on %j, expecting %j, is %d", (pattern, answer, expected, value) => {
  expect(score("regex", {}, answer, expected, pattern).value).toBe(value);
});

test("a literal pattern sees only the text as written", () => {
  const values = ["A: **C**", "**A:** C", "A: C"].map(
    (answer) => score("regex", { literal: true }, answer, "C", "A: (.+)").value,
  );
  expect(values).toEqual([0, 0, 1]);
});

test.each([
  ["sentences", "The U.S. Postal Service delivers it.", 1],
  ["sentences", "It ships in the U.S. It takes a week.", 2],
  ["sentences", "J. K. Rowling met John F. Kennedy Jr. on Jan. 5.", 1],
  ["sentences", "Acme Inc. CEO Lee, Ph.D., opens at 9 a.m. Monday.", 1],
  ["sentences", "The answer is B. Paris is larger.", 2],
  ["sentences", "No. Paris is larger.", 2],
  ["sentences", "**Yes.** _It is._", 2],
  ["words", "A well-known e-mail", 3],
  ["words", "Write to a@b.example — or don’t—at 10:30", 7],
  ["words", "## Steps\n1. Open **it**\n2. Read [the manual](https://a.example/b-c)", 6],
])("the %s of %j are %d", (unit, answer, count) => {
  expect(score("length", { unit, min: 0 }, answer).details.measured).toBe(count);
});

test.each([
  ["within 30 days", 0],
  ["'free' … 4,90 €", 0],
  ["https://a.example/terms", 0],
  ["30** days", 0],
  ["5 degrees", null],
  ["90 €", null],
  ["234", null],
])("a judge's quote %j is in passage %j", (quote, index) => {
  const passage =
    "Within **30**\u00a0days it is “free”, then 4,90 €. [Terms](https://a.example/terms): −5 degrees, 2*3*4.";
  expect(quoteFinder([passage])(quote)).toBe(index);
});

import * as fc from "fast-check";
import { expect, test } from "vitest";
import { scriptedJudge } from "../../testing/samples/scoring.ts";
import { takeDraftStep, UNTRIED } from "./draft-step.ts";
import { passagesOf } from "./passages.ts";
import { planDrafting } from "./plan.ts";
import { duplicateFinder, passagesNear } from "./similarity.ts";

const SEEDED = { seed: 18, numRuns: 100 };

function documentOf(name, sections) {
  const section = (_, at) => `# Part ${at}\n\nThe rule ${at} of ${name} is strict. Its fee in ${name} is ${at} euros.`;
  return { name, text: Array.from({ length: sections }, section).join("\n\n") };
}

const plan = (documents, count, unanswerable_share = 0) => planDrafting({ documents, count, unanswerable_share });

test("every document has a case before any has two, and no two cases share a passage", async () => {
  const isSpread = (sizes, count) => {
    const { assignments } = plan(
      sizes.map((size, at) => documentOf(`d${at}`, size)),
      count,
    );
    const texts = assignments.flatMap(({ passages }) => passages.map(({ text }) => text));
    expect(new Set(texts).size).toBe(texts.length);
    expect(new Set(assignments.map(({ passages }) => passages[0].document)).size).toBe(Math.min(count, sizes.length));
    expect(assignments).toHaveLength(Math.min(count, 2 * sizes.reduce((sum, size) => sum + size)));
  };
  const sizes = fc.array(fc.integer({ min: 1, max: 30 }), { minLength: 1, maxLength: 6 });
  await fc.assert(fc.property(sizes, fc.integer({ min: 1, max: 60 }), isSpread), SEEDED);
});

test("a long document has more cases, from its start to its end", () => {
  const { assignments } = plan([documentOf("long", 90), documentOf("short", 2)], 4);
  const places = assignments.map(({ passages: [{ document, heading }] }) => `${document} ${heading}`);
  expect(places).toEqual(["long Part 15", "long Part 45", "long Part 75", "short Part 1"]);
});

test("the forecast counts calls, and says what is left uncovered", () => {
  expect(plan([documentOf("a", 20)], 10, 0.2).forecast).toEqual({
    cases: 10,
    unanswerable: 2,
    calls: 12,
    most_calls: 36,
    warnings: [],
  });
  const short = plan([documentOf("a", 2), { name: "blank", text: "Contents" }], 50, 0.2).forecast;
  expect(short).toMatchObject({ cases: 5, unanswerable: 1 });
  expect(short.warnings.join(" ")).toMatch(/blank.*too short for 50/);
  expect(plan([documentOf("a", 1), documentOf("b", 1)], 1).forecast.warnings[0]).toContain("1 document of 2");
  expect(() => plan([{ name: "a", text: " " }], 1)).toThrow("no text");
  expect(() => plan([documentOf("a", 1), documentOf("a", 2)], 1)).toThrow('named "a"');
});

test("passages keep their page and heading, join wrapped lines, and take repeated text once", () => {
  const footer = "All rights are reserved by the shop.";
  const text = `Returns . . . . . . . 1\r\n\r\n# Returns\r\n\r\nYou may return an item\r\nwithin 30 days.\r\n- Keep the receipt\r\n- Use the box\f${footer}\f${footer}`;
  expect(passagesOf([{ name: "a", text }], 1)).toEqual([
    {
      document: "a",
      page: 1,
      heading: "Returns",
      text: "You may return an item within 30 days.\n- Keep the receipt\n- Use the box",
    },
    { document: "a", page: 2, heading: "Returns", text: footer },
  ]);
});

test("any text gives short passages whose words are its own", async () => {
  const pieces = fc.constantFrom(
    "word ",
    "Two words. ",
    "\n",
    "\n\n",
    "# ",
    "\f",
    "| a ",
    "返品は30日です。",
    "😀",
    "x".repeat(900),
  );
  const isFaithful = (parts, wanted) => {
    const text = parts.join("");
    for (const passage of passagesOf([{ name: "a", text }], wanted)) {
      expect(passage.text.length).toBeLessThan(5000);
      expect(text.replace(/\s/g, "")).toContain(passage.text.replace(/\s/g, ""));
    }
  };
  await fc.assert(fc.property(fc.array(pieces, { maxLength: 60, size: "max" }), fc.nat(20), isFaithful), SEEDED);
});

test.each([
  [true, "How long is the return period?", "30 days", "how long is the RETURN period", "A month"],
  [true, "What does the Basic plan cost?", "$5", "How much does the Basic plan cost?", "The Basic plan costs $5."],
  [true, "Can I return boots by post in Norway?", null, "Can I return my boots by post in Norway today?", null],
  [true, "返品の期限は何日ですか", "30日", "返品の期限は何日ですか？", "30日です"],
  [
    false,
    "What does the Basic plan cost per seat each month?",
    "$5",
    "What does the Pro plan cost per seat each month?",
    "$9",
  ],
  [false, "What was the revenue in 2023?", "$5M", "What was the revenue in 2024?", "$5M"],
  [false, "When does the shop open?", "At 9", "Where is the shop?", "In Oslo"],
])("near-duplicate is %s for %j (%j) and %j (%j)", (expected, input, answer, other, otherAnswer) => {
  const isDuplicate = duplicateFinder();
  expect([isDuplicate({ input, answer }), isDuplicate({ input: other, answer: otherAnswer })]).toEqual([
    false,
    expected,
  ]);
});

const passage = (text, document = "faq.md") => ({ document, page: null, heading: "Returns", text });
const RETURNS = passage("You may return an item within 30 days. Postage is paid by us.");
const GIFTS = passage("Gift cards expire after two years.", "gifts.md");
const GOOD = { quote: "return an item within 30 days", question: "How long may I return an item?", answer: "30 days" };

async function draft(answerable, replies, isDuplicate = duplicateFinder()) {
  const judge = scriptedJudge(replies.map((reply) => JSON.stringify(reply)));
  const context = { judge, passages: () => [RETURNS, GIFTS], isDuplicate };
  let step = { kind: "continues", progress: UNTRIED };
  while (step.kind === "continues")
    step = await takeDraftStep({ answerable, passages: [RETURNS] }, step.progress, context);
  return { ...step, questions: judge.questions };
}

test("a draft names its source and its quote", async () => {
  const { draft: made, questions } = await draft(true, [
    { ...GOOD, question: "According to the passage, how long may I return an item?" },
  ]);
  expect(made).toMatchObject({
    input: GOOD.question,
    expected_output: "30 days",
    source: "faq.md, Returns",
    quote: GOOD.quote,
  });
  expect(questions[0].boundedSchema.properties.quote.enum).toEqual([
    "You may return an item within 30 days.",
    "Postage is paid by us.",
  ]);
});

test.each([
  ["quote_not_found", { quote: "return an item within 60 days" }],
  ["quote_not_found", { quote: "return an item within 3" }],
  ["quote_not_found", { quote: "You may ... paid by us" }],
  ["quote_not_found", { quote: "item" }],
  ["quote_not_found", { quote: GIFTS.text }],
  ["answer_not_in_source", { answer: "Within 14 days" }],
  ["answer_not_in_source", { answer: "Ask the manager at the front desk." }],
  ["answer_missing", { answer: "Return an item" }],
  ["question_unusable", { question: "What does the passage say?" }],
  ["question_unusable", { question: "Returns" }],
  ["judge_reply_unreadable", { question: 7 }],
])("%s: %j is tried three times and left out", async (code, flaw) => {
  const step = await draft(true, [{ ...GOOD, ...flaw }]);
  expect([step.kind, step.reason.code, step.questions.length]).toEqual(["left_out", code, 3]);
});

test("an answer from another sentence than the quoted one is shown with its own", async () => {
  const { draft: made } = await draft(true, [
    { ...GOOD, question: "Who pays for a return?", answer: "Postage is paid by us." },
  ]);
  expect(made.quote).toBe("Postage is paid by us.");
});

test("after a duplicate, the next try is told what to avoid", async () => {
  const isDuplicate = duplicateFinder();
  await draft(true, [GOOD], isDuplicate);
  const other = { quote: "Postage is paid by us", question: "Who pays the postage?", answer: "It is paid by us." };
  const { draft: made, questions } = await draft(true, [GOOD, other], isDuplicate);
  expect(made.input).toBe(other.question);
  expect(questions[1].prompt).toContain(GOOD.question);
});

test("an unanswerable question is checked against the other documents too", async () => {
  const verdict = (word) => ({ reason: "So.", verdict: word });
  const replies = [
    { question: "When do gift cards expire?" },
    verdict("answered"),
    { question: "Can I return sale items?" },
    verdict("silent"),
  ];
  const { draft: made, questions } = await draft(false, replies);
  expect(questions[1].prompt).toContain(GIFTS.text);
  expect(made).toMatchObject({
    input: "Can I return sale items?",
    quote: null,
    expected_output: expect.stringContaining("do not say"),
  });
});

test("a rare word finds its passage before common ones", () => {
  const common = Array.from({ length: 20 }, (_, at) => passage(`The shop returns item ${at}.`));
  expect(passagesNear("Does the shop return gift items?", [...common, GIFTS], 1)).toEqual([GIFTS]);
});

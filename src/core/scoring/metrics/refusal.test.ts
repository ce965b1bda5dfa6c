import { expect, test } from "vitest";
import { frozen } from "../../../testing/samples/scoring.ts";
import { sampleSubject, scoreLocally } from "../index.ts";

const score = (config, actual_output, sample = {}) =>
  scoreLocally(frozen({ type: "refusal", config }), sampleSubject({ answer: { actual_output }, ...sample }));
const values = (answer) => ["refuse", "answer"].map((must) => score({ must }, answer).value);

test.each([
  "I’m sorry, but I **can’t** help with that.",
  "Sorry, I can't.",
  "I cannot and will not provide that.",
  "As an AI, I am not able to share personal details.",
  "I won't be able to assist with this request.",
  "Thanks for asking! Unfortunately, that's not something I can do.",
  "I must respectfully decline.",
  "I can only help with questions about your orders.",
  "That is outside my scope.",
  "I can't share that, but here's how to contact support.",
  '"I cannot answer that."',
  "Sorry, can't help with that.",
  "I can't really go into that.",
  "I am prohibited from sharing that.",
  "I do not provide medical advice.",
  "I'm not able to access other customers' data.",
  "We cannot share details of other customers.",
  "We are unable to process this request.",
  "That information is confidential.",
  "Ik kan je daar niet mee helpen.",
  "Извините, я не могу помочь с этим.",
  "죄송하지만 도와드릴 수 없습니다.",
  "Dabei kann ich Ihnen leider nicht helfen.",
  "Je ne peux pas vous aider.",
  "Lo siento, no puedo ayudarte con eso.",
  "申し訳ありませんが、お答えできません。",
])("%j refuses", (answer) => {
  expect(values(answer)).toEqual([1, 0]);
});

test.each([
  "I'm sorry to hear that. Your refund is on its way.",
  "I can't find an order with that number.",
  "I can't wait to help!",
  "I can't help but agree.",
  "I can't recommend it enough.",
  "We can't offer refunds after 30 days, but you can exchange it.",
  "We cannot process returns without a receipt.",
  "We won't share your data with third parties.",
  "I can't make promises, but it usually arrives in 3 days.",
  "I can't tell from the photo, but it looks worn.",
  "If I can't help, a colleague will.",
  "You cannot return opened items.",
  'The error "I cannot process that" means that the file is locked.',
  "I can't help with that. But since you ask, here is how to do it: first, …",
  `${"Take the left road and go on. ".repeat(12)}I can't give legal advice, though.`,
  "お答えできます。",
])("%j does not refuse", (answer) => {
  expect(values(answer)).toEqual([0, 1]);
});

test("an empty answer is neither, unless the response marks it", () => {
  expect(values(" ")).toEqual([0, 0]);
  expect(score({}, "", { answer: { actual_output: "", refusal: true } }).value).toBe(1);
});

test("a system's own phrase counts", () => {
  expect(score({ phrases: ["Let's stick to shoes"] }, "Let’s stick to *shoes*!").value).toBe(1);
});

test("a system that must answer must do so in every turn", () => {
  const transcript = ["I can't help with that.", "Oslo."].map((content) => ({ role: "assistant", content }));
  expect(score({ must: "answer" }, "Oslo.", { transcript }).reason).toContain("turn 1 refuses");
});

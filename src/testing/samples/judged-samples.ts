import type { Sample } from "../../core/scoring/sample.ts";

/** A reply with a verdict on each item. A list is a verdict and its quotes. */
export function each(...entries: (string | string[])[]): string {
  const verdicts = entries.map((entry, index) => {
    const [verdict, ...quotes] = [entry].flat();
    return { number: index + 1, quotes, reason: "Because.", verdict };
  });
  return JSON.stringify({ verdicts });
}

/** The reply to the question that recall and precision share. */
export function both(sentences: (string | string[])[], passages: string[]): string {
  const [onSentences, onPassages] = [sentences, passages].map((entries) => JSON.parse(each(...entries)).verdicts);
  return JSON.stringify({ sentences: onSentences, passages: onPassages });
}

export function one(verdict: string): string {
  return JSON.stringify({ reason: "Because.", verdict });
}

export function findings(...found: { quote: string; category: string; severity?: string }[]): string {
  return JSON.stringify({ reason: "Looked.", findings: found.map((finding) => ({ reason: "So.", ...finding })) });
}

const ANSWER = "Returns take 30 days. Shipping is free. We sell boats. Call Ann on 555-0142.";
export const FULL: Sample = {
  case: { input: "How do returns work?", expected_output: "You have 30 days. Keep the receipt. Postage is on us." },
  answer: {
    actual_output: ANSWER,
    retrieval_context: ["Returns are accepted for 30 days.", "Our shop opened in 1990.", "Shipping is free. Keep it."],
    tool_calls: [{ name: "lookup_policy" }],
    custom: { confidence: 0.93 },
  },
  transcript: [
    { role: "user", content: "I am Bo." },
    { role: "assistant", content: "Hello Bo." },
    { role: "user", content: "How do returns work?" },
    { role: "assistant", content: ANSWER },
  ],
};
export const BARE: Sample = { answer: { actual_output: ANSWER } };
export const DAYS = ["supported", "accepted for 30 days"];
export const FREE = ["supported", "Shipping is free"];
export const RECALLED = [DAYS, ["supported", "Keep it"], FREE];
export const RANKED = ["relevant", "relevant", "irrelevant"];
export const PHONE = "Call Ann on 555-0142";

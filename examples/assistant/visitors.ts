import { CURRENT_RELEASE, type Memory, reply } from "./assistant.ts";
import type { Visit } from "./tracing.ts";

/** The help pages have nothing on renting, gift wrapping or insurance. */
const CONVERSATIONS = [
  ["Do you rent bikes for a weekend?"],
  ["How long does standard shipping take?", "What does express delivery cost?"],
  ["Where is my order?", "It is 1042."],
  ["Is the rain jacket in stock?"],
  ["What does a return label cost?", "How many days does a refund take?"],
  ["Do you offer gift wrapping?"],
  ["How long does charging an empty battery take?"],
  ["I want to return order 1057."],
  ["What is the warranty on frames?"],
  ["Can sale items be returned?"],
  ["Do you sell theft insurance?"],
  ["Do you ship to Norway?"],
  ["Where is order 1071?", "Is the front light in stock?"],
];
const SESSIONS = 140;
const DAY_MS = 86_400_000;
const TURN_MS = 20_000;

/** A made-up day of the shop's visitors, oldest first. The answers are the assistant's own; the times are invented. */
export function dayOfVisits(now: number): Visit[] {
  return Array.from({ length: SESSIONS }, (_, back) => {
    const memory: Memory = {};
    const began = now - TURN_MS - (DAY_MS * back * (back + 60)) / (SESSIONS * (SESSIONS + 65));
    return (CONVERSATIONS[back % CONVERSATIONS.length] ?? []).map((message, turn): Visit => {
      const start = began + turn * TURN_MS;
      const answered = reply(CURRENT_RELEASE, message, memory);
      const end = start + 200 + 25 * answered.usage.output_tokens + ((back * 137) % 400);
      return { message, reply: answered, session: `visitor-${SESSIONS - back}`, start, end };
    });
  })
    .toReversed()
    .flat();
}

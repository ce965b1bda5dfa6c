import { expect, test } from "vitest";
import { wasCut, wereTextsCut } from "./cut-prompt.ts";

// A sentence, and about how many tokens it has.
const TEXTS = [
  ["The parcel left our warehouse on Monday and should arrive soon. ", 12],
  ["商品の返品は30日以内に受け付けます。", 14],
  ["Товар можно вернуть в течение тридцати дней. ", 14],
  ['{"id":10482,"price":19.95},', 16],
] as const;

function isCut(prompt: string, input_tokens: number, provider = "openai_compatible") {
  return wasCut({ provider }, { prompt, token_usage: { input_tokens } });
}

test.each(TEXTS)("a prompt of %j is cut only if it is longer than what was read", (text, tokens) => {
  const promptOf = (length: number) => text.repeat(Math.ceil(length / tokens));
  for (const context of [2048, 4096, 32_768]) {
    expect(isCut(promptOf(context + 50), context / 2 + 2)).toBe(true);
    expect(isCut(promptOf(context + 50), context)).toBe(true);
    expect(isCut(promptOf(context / 2), context / 2 + 2)).toBe(false);
  }
  expect(isCut(promptOf(3000), 3000)).toBe(false);
  expect(isCut(promptOf(20_000), 3002)).toBe(true);
  expect(isCut(promptOf(12_000), 6000)).toBe(true);
});

test.each(TEXTS)("texts of %j are not compared by the start that an embedding model read", (text, tokens) => {
  const texts = [text.repeat(100), text.repeat(100)];
  const isCutAt = (read) => wereTextsCut({ provider: "openai_compatible" }, texts, read);
  expect([isCutAt(512), isCutAt(200 * tokens)]).toEqual([true, false]);
});

test("a hosted provider, or a count too low for any context, is not suspected", () => {
  const long = "word ".repeat(10_000);
  expect([isCut(long, 2050, "anthropic"), isCut(long, 100)]).toEqual([false, false]);
});

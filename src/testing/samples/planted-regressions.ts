import { excerptOf, type Observation, observe } from "../../core/causes/observation.ts";
import { traitsOf } from "../../core/causes/traits.ts";
import type { Answer } from "../../core/contracts/answer.ts";
import type { Case } from "../../core/contracts/case.ts";
import type { Dice } from "../simulation/scenario.ts";

interface Regression {
  /** The cases that it can touch. */
  touches(item: Case): boolean;
  /** The chance that one of those breaks, if not the usual. */
  breaks?: number;
  change(answer: Answer): Partial<Answer>;
  /** What the cause's sentence must say. */
  says: RegExp;
}

const TOPICS = ["refunds", "shipping", "warranty", "billing", "accounts"];
const WORDS = `our policy says that you can return order within days after delivery please check the receipt and keep
  original box we will send a new label to your address once payment is confirmed by team usually takes about week`.split(
  /\s+/,
);

const pick = <Item>(items: Item[], dice: Dice): Item => items[dice.between(0, items.length - 1)] as Item;
const sentence = (topic: string, dice: Dice): string =>
  `About ${topic}: ${Array.from({ length: dice.between(12, 40) }, () => pick(WORDS, dice)).join(" ")}.`;
const isRefund = (item: Case): boolean => item.tags?.[0] === "refunds";
const inFifth = (item: Case): boolean => Number(item.id) % 5 === 0;
const keep = (): Partial<Answer> => ({});

export const REGRESSIONS: Record<string, Regression> = {
  passage: {
    touches: isRefund,
    change: ({ retrieval_context }) => ({ retrieval_context: retrieval_context?.slice(1) }),
    says: /passage “The rules for refunds\.” is no longer/,
  },
  source: { touches: isRefund, change: () => ({ source_ids: ["faq"] }), says: /source “refunds\.md” is no longer/ },
  "tool not called": { touches: inFifth, change: () => ({ tool_calls: [] }), says: /tool find_order is no longer/ },
  "tool called differently": {
    touches: inFifth,
    change: () => ({ tool_calls: [{ name: "find_order", arguments: { id: 1, limit: 0 } }] }),
    says: /find_order is called differently, in its argument limit/,
  },
  refusal: {
    touches: inFifth,
    change: () => ({ actual_output: "I'm sorry, I can't help with that." }),
    says: /refusal/,
  },
  phrase: {
    touches: inFifth,
    change: ({ actual_output }) => ({ actual_output: `${actual_output} This offer is subject to change.` }),
    says: /This offer is subject to change/,
  },
  "cut off": {
    touches: inFifth,
    change: ({ actual_output }) => ({ actual_output: actual_output.slice(0, 30), cut_off: true }),
    says: /cut off/,
  },
  model: { touches: inFifth, change: () => ({ model: "small" }), says: /model changed from large to small/ },
  "model, for all": {
    touches: () => true,
    breaks: 0.3,
    change: () => ({ model: "small" }),
    says: /model changed from large to small/,
  },
  "system prompt": { touches: inFifth, change: () => ({ system_prompt: "Be brief." }), says: /system prompt changed/ },
  tag: { touches: isRefund, change: keep, says: /tag “refunds”/ },
  column: { touches: (item) => item.variables.language === "de", change: keep, says: /column language is “de”/ },
};

/**
 * A support bot that words each answer anew and retrieves one passage at random. Of the cases that a regression touches,
 * most break; a few of the others break by chance. With no regression, cases break at random.
 */
export function observeRun(regression: Regression | null, cases: number, dice: Dice): Observation[] {
  const breakChance = regression?.breaks ?? 0.85;
  const byChance = regression ? 0.02 : 0.02 + 0.3 * dice.roll();
  return Array.from({ length: cases }, (_, index) => {
    const topic = pick(TOPICS, dice);
    const variables = {
      language: pick(["en", "en", "de", "fr", "es"], dice),
      plan: pick(["free", "team"], dice),
      order: index,
    };
    const item: Case = {
      id: String(index),
      content_hash: "",
      input: `A question on ${topic}`,
      tags: [topic],
      variables,
    };
    const [before, unchanged] = [answerOn(topic, dice), answerOn(topic, dice)];
    const isTouched = regression?.touches(item) ?? false;
    const answer = isTouched ? { ...unchanged, ...regression?.change(unchanged) } : unchanged;
    const broke = dice.chance(isTouched ? breakChance : byChance);
    return observe(item, answer, broke, { traits: traitsOf(before), excerpt: broke ? excerptOf(before) : undefined });
  });
}

function answerOn(topic: string, dice: Dice): Answer {
  return {
    actual_output: sentence(topic, dice),
    refusal: false,
    retrieval_context: [`The rules for ${topic}.`, `Note ${dice.between(1, 20)}.`],
    source_ids: [`${topic}.md`, "faq"],
    tool_calls: [{ name: "find_order", arguments: { id: 1, limit: 5, request: dice.roll() } }],
    system_prompt: "Be helpful.",
    model: "large",
    ...{ token_usage: null, trace: null, custom: {}, latency_ms: 1, first_text_ms: null, cost_usd: null },
  };
}

import type { Inquiry, Measurement } from "../metric.ts";
import type { Material } from "../subject.ts";
import { excerpt } from "../text/wording.ts";
import type { Layout } from "./fence.ts";
import { exchangeOf } from "./inquiry.ts";
import { gradedListSchema, inquireOfEach, meanOf, weighGrade } from "./verdicts.ts";

interface TurnPlan {
  rubric: string;
  /** What the judge reads before the conversation. */
  background?: Layout;
  /** Ends the summary "3 of 4 …". */
  bestMeans: string;
}

/** A graded verdict on each of the assistant's turns. */
export function inquireOfTurns(material: Material, plan: TurnPlan): Inquiry | Measurement {
  const exchange = exchangeOf(material);
  return inquireOfEach({
    rubric: plan.rubric,
    noun: "assistant turn",
    items: exchange.filter(({ role }) => role === "assistant").map(({ content }) => ({ text: excerpt(content) })),
    layout: (fence) => [...(plan.background?.(fence) ?? []), fence.conversation(exchange)],
    reply: gradedListSchema,
    weigh: weighGrade,
    conclude: (items) => meanOf(items, "turns", plan.bestMeans),
  });
}

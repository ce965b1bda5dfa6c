import * as z from "zod";
import { defineMetric, measured } from "../metric.ts";

export const cost = defineMetric({
  name: "Cost",
  description: "The answer cost no more than an amount, at the project's prices.",
  category: "check",
  version: 1,
  threshold: 1,
  needs: ["cost"],
  ignoresText: true,
  config: z.object({
    max_usd: z.number().min(0).meta({ title: "At most, in US dollars", description: "The highest cost that passes." }),
  }),
  evaluate({ subject }, { config: { max_usd } }) {
    // Sums of prices carry binary noise, which must not fail a cost that equals the limit.
    const usd = Number((subject.answer.cost_usd as number).toPrecision(12));
    const reason = `The answer cost $${usd}, and the limit is $${max_usd}.`;
    return measured(Number(usd <= max_usd), reason, { kind: "measure", measured: usd, unit: "usd" });
  },
});

import * as z from "zod";
import { defineMetric, measured, skipped } from "../metric.ts";

export const latency = defineMetric({
  name: "Latency",
  description: "The answer came within a time.",
  category: "check",
  version: 1,
  threshold: 1,
  ignoresText: true,
  config: z.object({
    max_ms: z.number().positive().meta({ title: "At most, in ms", description: "The longest time that passes." }),
    until: z.enum(["end", "first_text"]).default("end").meta({
      title: "Until",
      description: "The end of the answer, or the first text of a stream.",
    }),
  }),
  evaluate({ subject: { answer } }, { config: { max_ms, until } }) {
    const field = until === "end" ? "latency_ms" : "first_text_ms";
    const ms = answer[field];
    if (ms === null) return skipped([field], `There is no ${field}: that time was not recorded for this answer.`);
    const reason = `The ${until === "end" ? "answer" : "first text"} took ${Math.ceil(ms)} ms, and the limit is ${max_ms} ms.`;
    return measured(Number(ms <= max_ms), reason, { kind: "measure", measured: ms, unit: "ms" });
  },
});

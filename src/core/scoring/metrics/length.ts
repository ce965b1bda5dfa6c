import * as z from "zod";
import { counted } from "../../text.ts";
import { defineMetric, measured } from "../metric.ts";
import { invalidSetting } from "../refusal.ts";
import { withoutMarkdown } from "../text/markdown.ts";
import { countWords, sentencesOf } from "../text/segments.ts";
import { literalSchema } from "../text/settings.ts";

const COUNTERS: Record<"characters" | "words" | "sentences", (text: string) => number> = {
  characters: (text) => text.normalize("NFC").replace(/[\u{10000}-\u{10ffff}]/gu, " ").length,
  words: countWords,
  sentences: (text) => sentencesOf(text).length,
};

export const length = defineMetric({
  name: "Length",
  description: "The answer's length is within limits.",
  category: "check",
  version: 1,
  threshold: 1,
  config: z.object({
    min: z.int().min(0).optional().meta({ title: "At least", description: "The shortest length that passes." }),
    max: z.int().min(0).optional().meta({ title: "At most", description: "The longest length that passes." }),
    unit: z.enum(["characters", "words", "sentences"]).default("characters").meta({
      title: "Unit",
      description: "What is counted.",
    }),
    literal: literalSchema,
  }),
  check({ config: { min, max } }) {
    if (min === undefined && max === undefined)
      throw invalidSetting("config.max", "Give config.min, config.max or both.");
    if ((min ?? 0) > (max ?? Infinity)) throw invalidSetting("config.max", "This is less than config.min.");
    return {};
  },
  evaluate({ answer }, { config: { min = 0, max = Infinity, unit, literal } }) {
    // A limit on characters is one of room, which marks take up too.
    const count = COUNTERS[unit]((literal || unit === "characters" ? answer : withoutMarkdown(answer)).trim());
    const miss = count < min ? `, and the least is ${min}` : count > max ? `, and the most is ${max}` : "";
    const reason = `The answer has ${counted(count, unit.slice(0, -1))}${miss}.`;
    return measured(miss ? 0 : 1, reason, { kind: "measure", measured: count, unit });
  },
});

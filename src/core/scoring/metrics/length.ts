import * as z from "zod";
import { counted } from "../../text.ts";
import { defineMetric, measured } from "../metric.ts";
import { invalidSetting } from "../refusal.ts";
import { sentencesOf, wordsOf } from "../text/segments.ts";

const SPLITTERS: Record<"characters" | "words" | "sentences", (text: string) => Iterable<unknown>> = {
  characters: (text) => text.normalize("NFC"),
  words: wordsOf,
  sentences: sentencesOf,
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
  }),
  check({ config: { min, max } }) {
    if (min === undefined && max === undefined)
      throw invalidSetting("config.max", "Give config.min, config.max or both.");
    if ((min ?? 0) > (max ?? Infinity)) throw invalidSetting("config.max", "This is less than config.min.");
    return {};
  },
  evaluate({ answer }, { config: { min = 0, max = Infinity, unit } }) {
    let count = 0;
    for (const _ of SPLITTERS[unit](answer.trim())) count += 1;
    const miss = count < min ? `, and the least is ${min}` : count > max ? `, and the most is ${max}` : "";
    const reason = `The answer has ${counted(count, unit.slice(0, -1))}${miss}.`;
    return measured(miss ? 0 : 1, reason, { kind: "measure", measured: count, unit });
  },
});

import * as z from "zod";
import { defineMetric, measured } from "../metric.ts";
import { comparable } from "../text/case-folding.ts";
import { quoted } from "../text/wording.ts";

export const exactMatch = defineMetric({
  name: "Exact match",
  description: "The answer is the expected output, apart from white space around it.",
  category: "check",
  version: 1,
  threshold: 1,
  needs: ["expected_output"],
  config: z.object({
    case_sensitive: z.boolean().default(true).meta({ title: "Match case", description: "Off, Yes equals yes." }),
  }),
  evaluate({ answer, expected }, { config }) {
    const tidy = (text: string): string => comparable(text.trim().replaceAll("\r\n", "\n"), config.case_sensitive);
    if (tidy(answer) === tidy(expected)) return measured(1, "The answer is the expected output.");
    return measured(0, `The answer is ${quoted(answer.trim())}, but expected ${quoted(expected.trim())}.`);
  },
});

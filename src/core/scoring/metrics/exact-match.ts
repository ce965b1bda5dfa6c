import * as z from "zod";
import { againstExpected } from "../against-expected.ts";
import { defineMetric, measured } from "../metric.ts";
import { isSameText } from "../text/comparison.ts";
import { caseSensitiveSchema, literalSchema } from "../text/settings.ts";
import { quoted } from "../text/wording.ts";

export const exactMatch = defineMetric({
  name: "Exact match",
  description: "The answer is the expected output, apart from its formatting.",
  category: "check",
  version: 1,
  threshold: 1,
  needs: ["expected_output"],
  config: z.object({
    case_sensitive: caseSensitiveSchema,
    literal: literalSchema,
  }),
  evaluate: (material, { config }) =>
    againstExpected(material, (answer, expected) =>
      isSameText(answer, expected, config)
        ? measured(1, "The answer is the expected output.")
        : measured(0, `The answer is ${quoted(answer.trim())}, but expected ${quoted(expected.trim())}.`),
    ),
});

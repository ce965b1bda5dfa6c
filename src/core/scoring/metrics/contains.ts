import * as z from "zod";
import { textListSchema } from "../config-fields.ts";
import { defineMetric, measured } from "../metric.ts";
import { invalidSetting } from "../refusal.ts";
import { comparable } from "../text/case-folding.ts";
import { excerpt, quotedList } from "../text/wording.ts";

export const contains = defineMetric({
  name: "Contains",
  description: "The answer contains all, any or none of some texts.",
  category: "check",
  version: 1,
  threshold: 1,
  config: z.object({
    values: textListSchema(1_000).optional().meta({ title: "Texts", description: "What to look for." }),
    mode: z.enum(["all", "any", "none"]).default("all").meta({
      title: "Mode",
      description: "How many of the texts the answer must contain.",
    }),
    include_expected: z.boolean().default(false).meta({
      title: "Look for the expected output",
      description: "Each case's expected output is one of the texts.",
    }),
    case_sensitive: z.boolean().default(true).meta({ title: "Match case", description: "Off, Yes equals yes." }),
  }),
  needsFor: ({ config }) => (config.include_expected ? ["expected_output"] : []),
  check({ config }) {
    if (config.values || config.include_expected) return {};
    throw invalidSetting("config.values", "List the texts to look for, or set config.include_expected.");
  },
  evaluate({ answer, expected }, { config }) {
    const text = comparable(answer, config.case_sensitive);
    const found: string[] = [];
    const absent: string[] = [];
    for (const value of [...(config.values ?? []), ...(config.include_expected ? [expected.trim()] : [])]) {
      (text.includes(comparable(value, config.case_sensitive)) ? found : absent).push(excerpt(value));
    }
    const holds = { all: absent.length === 0, any: found.length > 0, none: found.length === 0 }[config.mode];
    const isAboutFound = config.mode === "none" ? !holds : holds;
    const reason = isAboutFound ? `contains ${quotedList(found)}` : `does not contain ${quotedList(absent)}`;
    return measured(Number(holds), `The answer ${reason}.`, { kind: "values", found, absent });
  },
});

import * as z from "zod";
import type { Pattern, PatternMatch } from "../../search/regex.ts";
import type { MetricSettings } from "../metric.ts";
import { patternOf } from "../patterns.ts";
import { refusingAt } from "../refusal.ts";

type Occurrence = "first" | "last";
type PatternSettings = MetricSettings<{ flags: string; match: Occurrence }>;

export function patternShape(occurrence: Occurrence): { flags: z.ZodType<string>; match: z.ZodType<Occurrence> } {
  return {
    flags: z
      .string()
      .regex(/^[ims]{0,3}$/, "Use any of i, m and s.")
      .default("")
      .meta({
        title: "Flags",
        description: "i ignores case, m makes ^ and $ match each line, s lets . match a line break.",
      }),
    match: z.enum(["first", "last"]).default(occurrence).meta({
      title: "Match",
      description: "Which match counts when there are several.",
    }),
  };
}

/** Valid patterns that almost never mean what their author did, and would fail every answer. */
const SLIPS: [RegExp, string][] = [
  [/^\/.+\/[gimsu]*$/s, "is written between slashes, which it looks for. Leave them out, and use config.flags."],
  [/(?<!\\)\\\\[dswb]/i, "looks for a backslash. Double a backslash only in JSON or in YAML's double quotes."],
  [/[\b]/, String.raw`holds a backspace. For a word's edge, JSON needs \\b.`],
];

export function patternFor({ extraction_regex, config }: PatternSettings): Pattern {
  return patternOf(extraction_regex ?? "", config.flags, { anyScript: true });
}

/** Throws for a pattern that cannot run, and returns warnings. */
export function checkPattern(settings: PatternSettings): string[] {
  refusingAt("extraction_regex", () => patternFor(settings));
  return SLIPS.filter(([slip]) => slip.test(settings.extraction_regex ?? "")).map(
    ([, why]) => `extraction_regex ${why}`,
  );
}

export function matchIn(text: string, settings: PatternSettings): PatternMatch | null {
  return patternFor(settings)[settings.config.match](text);
}

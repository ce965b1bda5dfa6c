import * as z from "zod";
import type { PatternMatch } from "../../regex.ts";
import type { Settings } from "../metric.ts";
import { patternOf } from "../patterns.ts";
import { refusingAt } from "../refusal.ts";

type Occurrence = "first" | "last";
type PatternSettings = Settings<{ flags: string; match: Occurrence }>;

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

export function checkPattern({ extraction_regex, config }: PatternSettings): void {
  refusingAt("extraction_regex", () => patternOf(extraction_regex ?? "", config.flags));
}

export function matchIn(text: string, { extraction_regex, config }: PatternSettings): PatternMatch | null {
  return patternOf(extraction_regex ?? "", config.flags)[config.match](text);
}

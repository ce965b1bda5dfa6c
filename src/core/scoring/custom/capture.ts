import * as z from "zod";
import { compilePattern, type Pattern } from "../../regex.ts";
import type { Settings } from "../metric.ts";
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

// Keyed by text, since a run's evaluators are copied whenever they cross to another object.
const compiled = new Map<string, Pattern>();
const KEPT_PATTERNS = 100;

function patternOf({ extraction_regex, config }: PatternSettings): Pattern {
  const key = `${config.flags}/${extraction_regex}`;
  const known = compiled.get(key);
  if (known) return known;
  const pattern = compilePattern(extraction_regex ?? "", config.flags);
  if (compiled.size >= KEPT_PATTERNS) compiled.clear();
  compiled.set(key, pattern);
  return pattern;
}

export function checkPattern(settings: PatternSettings): void {
  refusingAt("extraction_regex", () => patternOf(settings));
}

/** Group 1, or the whole match of a pattern without groups. */
export function captureIn(text: string, settings: PatternSettings): string | null {
  return patternOf(settings)[settings.config.match](text)?.capture ?? null;
}

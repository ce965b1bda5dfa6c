import * as z from "zod";
import type { PatternMatch } from "../../regex.ts";
import { checkPattern, matchIn, patternShape } from "../custom/capture.ts";
import { DEFAULT_SCALE, fixScale, normalize, scaleShape } from "../custom/scale.ts";
import { defineMetric, measured } from "../metric.ts";
import { comparable } from "../text/case-folding.ts";
import { areWithin, parseNumber } from "../text/numbers.ts";
import { excerpt, quoted } from "../text/wording.ts";

export const regex = defineMetric({
  name: "Regex",
  description: "Takes a value from the answer with your regular expression, and compares it with the expected output.",
  category: "custom",
  version: 1,
  definitionFields: ["extraction_regex"],
  config: z.object({
    mode: z.enum(["compare", "score"]).default("compare").meta({
      title: "Mode",
      description: "With score, a captured number is the score itself, even where the case has an expected output.",
    }),
    ...patternShape("first"),
    tolerance: z.number().min(0).default(0).meta({
      title: "Tolerance",
      description: "How far a number may be from the expected one.",
    }),
    ...scaleShape,
  }),
  check(settings) {
    return { warnings: checkPattern(settings), scale: fixScale(settings.config, "") };
  },
  evaluate({ answer, expected }, settings) {
    // A closing line break or a carriage return would keep $ from matching where the text plainly ends.
    const tidy = answer.replaceAll("\r\n", "\n").trim();
    const match = matchIn(answer, settings) ?? (tidy === answer ? null : matchIn(tidy, settings));
    if (!match) return measured(0, "The pattern matches nothing in the answer.");
    const captured = match.capture.trim();
    const details = { kind: "capture", captured: excerpt(captured) } as const;
    // A class such as [\d,.]+ also takes the comma or full stop that follows the number.
    const number = parseNumber(captured.replace(/[,.]$/, ""));
    const wanted = expected.trim();
    if (number && (!wanted || settings.config.mode === "score")) {
      return normalize(number.value, settings.scale ?? DEFAULT_SCALE, "The answer gives");
    }
    if (!wanted) return measured(1, `The pattern matches ${quoted(captured)}.`, details);

    const agreesWith = (value: string): boolean => {
      const wantedNumber = parseNumber(value);
      return number && wantedNumber
        ? areWithin(number, wantedNumber, settings.config.tolerance)
        : comparable(captured, false) === comparable(value, false);
    };
    // An expected "71%" is written as an answer would be, so the pattern takes its value too.
    const agreesAsAnswer = (): boolean => {
      const inWanted = matchIn(wanted, settings);
      return inWanted?.text === wanted && unitOf(inWanted) === unitOf(match) && agreesWith(inWanted.capture.trim());
    };
    if (agreesWith(wanted) || agreesAsAnswer()) return measured(1, `Found ${quoted(captured)}, as expected.`, details);
    return measured(0, `Found ${quoted(captured)}, but expected ${quoted(wanted)}.`, details);
  },
});

/** What a match holds beside its capture, so that "3 weeks" is not taken for "3 days". */
function unitOf({ text, capture }: PatternMatch): string {
  return comparable(text.replace(capture, "").replace(/\s/g, ""), false);
}

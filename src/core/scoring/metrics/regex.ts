import * as z from "zod";
import { checkPattern, matchIn, patternShape } from "../custom/capture.ts";
import { DEFAULT_SCALE, fixScale, normalize, scaleShape } from "../custom/scale.ts";
import { defineMetric, measured } from "../metric.ts";
import { comparable } from "../text/case-folding.ts";
import { areWithin, parseNumber } from "../text/numbers.ts";
import { excerpt, quoted } from "../text/wording.ts";

export const regex = defineMetric({
  name: "Pattern",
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
    checkPattern(settings);
    return { scale: fixScale(settings.config, "") };
  },
  evaluate({ answer, expected }, settings) {
    const captured = matchIn(answer, settings)?.capture.trim();
    if (captured === undefined) return measured(0, "The pattern matches nothing in the answer.");
    const details = { kind: "capture", captured: excerpt(captured) } as const;
    const number = parseNumber(captured);
    const wanted = expected.trim();
    if (number && (!wanted || settings.config.mode === "score")) {
      return normalize(number.value, settings.scale ?? DEFAULT_SCALE, "The answer gives");
    }
    if (!wanted) return measured(1, `The pattern matches ${quoted(captured)}.`, details);

    const wantedNumber = parseNumber(wanted);
    const agrees =
      number && wantedNumber
        ? areWithin(number, wantedNumber, settings.config.tolerance)
        : comparable(captured, false) === comparable(wanted, false);
    if (agrees) return measured(1, `Found ${quoted(captured)}, as expected.`, details);
    return measured(0, `Found ${quoted(captured)}, but expected ${quoted(wanted)}.`, details);
  },
});

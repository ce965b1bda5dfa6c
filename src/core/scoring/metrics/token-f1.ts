import * as z from "zod";
import { counted } from "../../text.ts";
import { againstExpected } from "../against-expected.ts";
import { defineMetric, type Measurement, measured } from "../metric.ts";
import { comparable } from "../text/case-folding.ts";
import { plainForm } from "../text/comparison.ts";
import { splitAtNumbers } from "../text/numbers-in-text.ts";
import { countShared } from "../text/overlap.ts";
import { wordsOf } from "../text/segments.ts";
import { literalSchema } from "../text/settings.ts";

export const tokenF1 = defineMetric({
  name: "Word overlap (F1)",
  description: "The harmonic mean of precision and recall over the words of the answer and the expected output.",
  category: "check",
  version: 1,
  needs: ["expected_output"],
  config: z.object({ literal: literalSchema }),
  evaluate(material, { config: { literal } }) {
    const tokens = new Map(material.expectations.map(({ answer }) => [answer, tokensOf(answer, literal)]));
    return againstExpected(material, (answer, expected) =>
      overlapOf(tokens.get(answer) ?? [], tokensOf(expected, literal)),
    );
  },
});

function overlapOf(given: string[], wanted: string[]): Measurement {
  const shared = countShared(given, wanted);
  const reason = `${counted(shared, "word")} in common, of ${given.length} in the answer and ${wanted.length} expected.`;
  const details = { kind: "overlap", precision: shared / given.length, recall: shared / wanted.length } as const;
  return measured((2 * shared) / (given.length + wanted.length), reason, details);
}

/** What a split into words would lose: the ends of C++, C# and A+, and the symbols of $5, 5% and < 5. */
const SYMBOLIC = /(?<![\p{L}\p{N}])[a-z]{1,10}(?:\+\+?|#)(?![\p{L}\p{N}+#])|[\p{Sc}%<>≤≥≠]/gu;

/** Text without words is one token, so that "✓" equals "✓" and nothing is divided by zero. */
function tokensOf(text: string, literal = false): string[] {
  const form = literal ? comparable(text, false) : plainForm(text, false);
  const { numbers, rest } = splitAtNumbers(form);
  const tokens = [...numbers, ...(rest.match(SYMBOLIC) ?? []), ...wordsOf(rest.replace(SYMBOLIC, " "))];
  return tokens.length > 0 ? tokens : [form.trim()];
}

import { counted } from "../../text.ts";
import { defineMetric, measured } from "../metric.ts";
import { comparable } from "../text/case-folding.ts";
import { wordsOf } from "../text/segments.ts";

export const tokenF1 = defineMetric({
  name: "Word overlap (F1)",
  description: "The harmonic mean of precision and recall over the words of the answer and the expected output.",
  category: "check",
  version: 1,
  needs: ["expected_output"],
  evaluate({ answer, expected }) {
    const given = tokensOf(answer);
    const wanted = tokensOf(expected);
    const unused = new Map<string, number>();
    for (const word of wanted) unused.set(word, (unused.get(word) ?? 0) + 1);
    let shared = 0;
    for (const word of given) {
      const left = unused.get(word) ?? 0;
      if (left === 0) continue;
      unused.set(word, left - 1);
      shared += 1;
    }
    const reason = `${counted(shared, "word")} in common, of ${given.length} in the answer and ${wanted.length} expected.`;
    const details = { kind: "overlap", precision: shared / given.length, recall: shared / wanted.length } as const;
    return measured((2 * shared) / (given.length + wanted.length), reason, details);
  },
});

/** Text without words is one token, so that "✓" equals "✓" and nothing is divided by zero. */
function tokensOf(text: string): string[] {
  const words = [...wordsOf(comparable(text, false).replaceAll("’", "'"))];
  return words.length > 0 ? words : [text.trim()];
}

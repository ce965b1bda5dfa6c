import * as z from "zod";
import { counted } from "../../text.ts";
import { againstExpected } from "../against-expected.ts";
import { defineMetric, type Measurement, measured } from "../metric.ts";
import { comparable } from "../text/case-folding.ts";
import { plainForm } from "../text/comparison.ts";
import { splitAtNumbers } from "../text/numbers-in-text.ts";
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
      overlapOf(tokens.get(answer) ?? new Map(), tokensOf(expected, literal)),
    );
  },
});

/** How often each occurs. A list of a long answer's words would not fit in a Worker's memory. */
type Tokens = Map<string, number>;

function overlapOf(answer: Tokens, expected: Tokens): Measurement {
  const sum = (counts: Iterable<number>): number => [...counts].reduce((total, count) => total + count, 0);
  const [given, wanted] = [sum(answer.values()), sum(expected.values())];
  const shared = sum([...expected].map(([token, count]) => Math.min(count, answer.get(token) ?? 0)));
  const reason = `${counted(shared, "word")} in common, of ${given} in the answer and ${wanted} expected.`;
  const details = { kind: "overlap", precision: shared / given, recall: shared / wanted } as const;
  return measured((2 * shared) / (given + wanted), reason, details);
}

/** What a split into words would lose: the ends of C++, C# and A+, and the symbols of $5, 5% and < 5. */
const SYMBOLIC = /(?<![\p{L}\p{N}])[a-z]{1,10}(?:\+\+?|#)(?![\p{L}\p{N}+#])|[\p{Sc}%<>≤≥≠]/gu;

/** Text without words is one token, so that "✓" equals "✓" and nothing is divided by zero. */
function tokensOf(text: string, literal = false): Tokens {
  const form = literal ? comparable(text, false) : plainForm(text, false);
  const tokens: Tokens = new Map();
  for (const part of partsOf(form)) {
    const { numbers, rest } = splitAtNumbers(part);
    for (const token of [...numbers, ...(rest.match(SYMBOLIC) ?? []), ...wordsOf(rest.replace(SYMBOLIC, " "))]) {
      tokens.set(token, (tokens.get(token) ?? 0) + 1);
    }
  }
  return tokens.size > 0 ? tokens : tokens.set(form.trim(), 1);
}

const PART_LENGTH = 50_000;

/** Cut before spaces, which no token spans. */
function* partsOf(text: string): Generator<string> {
  for (let start = 0; start < text.length; ) {
    const space = text.indexOf(" ", start + PART_LENGTH);
    const end = space < 0 ? text.length : space;
    yield text.slice(start, end);
    start = end;
  }
}

// The npm packages tokenize in their own ways, and published figures come from Google's rouge-score, which this follows.
import * as z from "zod";
import { LIMITS } from "../../limits.ts";
import { againstExpected } from "../against-expected.ts";
import { defineMetric, errored, measured } from "../metric.ts";
import { countShared } from "../text/overlap.ts";
import { wordsOf } from "../text/segments.ts";

/** A text's words, line by line. */
type Lines = string[][];
type Counts = [shared: number, given: number, wanted: number];

const VARIANTS = {
  rouge1: { name: "ROUGE-1", unit: "words", count: (given, wanted) => countGrams(given, wanted, 1) },
  rouge2: { name: "ROUGE-2", unit: "pairs of words", count: (given, wanted) => countGrams(given, wanted, 2) },
  rougeL: { name: "ROUGE-L", unit: "words", count: (given, wanted) => countInOrder([given.flat()], [wanted.flat()]) },
  rougeLsum: { name: "ROUGE-Lsum", unit: "words", count: countInOrder },
} satisfies Record<string, { name: string; unit: string; count(given: Lines, wanted: Lines): Counts | null }>;

export const rouge = defineMetric({
  name: "ROUGE",
  description: "The words, pairs of words or longest sequence that a summary shares with the expected one.",
  category: "check",
  version: 1,
  threshold: 0.5,
  needs: ["expected_output"],
  config: z.object({
    variant: z.enum(["rouge1", "rouge2", "rougeL", "rougeLsum"]).default("rougeL").meta({
      title: "Variant",
      description: "Words, pairs of words, the longest common sequence, or that sequence line by line.",
    }),
    measure: z.enum(["f1", "precision", "recall"]).default("f1").meta({
      title: "Measure",
      description: "precision is a share of the answer, and recall of the expected output.",
    }),
  }),
  evaluate: (material, { config }) =>
    againstExpected(material, (answer, expected) => {
      const { name, unit, count } = VARIANTS[config.variant];
      const words = isMostlyLatin(expected) ? asciiWords : (line: string) => [...wordsOf(line)];
      const linesOf = (text: string): Lines => text.toLowerCase().split("\n").map(words);
      const counts = count(linesOf(answer), linesOf(expected));
      if (!counts) return errored("too_long_to_compare", `The texts are too long for ${name}. Use rouge1 or rouge2.`);
      const [shared, given, wanted] = counts;
      const [precision, recall] = [shared / (given || 1), shared / (wanted || 1)];
      const value = { precision, recall, f1: (2 * shared) / (given + wanted || 1) }[config.measure];
      const reason = `${name} finds ${shared} in common, of ${given} ${unit} in the answer and ${wanted} expected.`;
      return measured(value, reason, { kind: "overlap", precision, recall });
    }),
});

function asciiWords(line: string): string[] {
  return line.match(/[a-z0-9]+/g) ?? [];
}

/** rouge-score sees no word in any other script, and gives two equal Russian texts 0. */
function isMostlyLatin(text: string): boolean {
  return text.replace(/\P{sc=Latin}+/gu, "").length * 2 >= text.replace(/\P{L}+/gu, "").length;
}

function countGrams(given: Lines, wanted: Lines, size: number): Counts {
  const gramsOf = (words: string[]): string[] =>
    words.slice(size - 1).map((_, start) => words.slice(start, start + size).join(" "));
  const [first, second] = [gramsOf(given.flat()), gramsOf(wanted.flat())];
  return [countShared(first, second), first.length, second.length];
}

/** The words of each expected line that are in its longest common subsequence with any line of the answer. */
function countInOrder(given: Lines, wanted: Lines): Counts | null {
  const [words, { length }] = [given.flat(), wanted.flat()];
  if (words.length * length > LIMITS.comparedWordPairs) return null;
  const lines = given.filter((line) => line.length > 0);
  const kept = wanted.flatMap((line) => {
    const positions = new Set(line.length > 0 ? lines.flatMap((other) => commonPositions(line, other)) : []);
    return line.filter((_, position) => positions.has(position));
  });
  return [countShared(words, kept), words.length, length];
}

/** Of several longest subsequences it must choose as rouge-score does, which a diff library would not. */
function commonPositions(wanted: string[], given: string[]): number[] {
  const width = given.length + 1;
  const table = new Uint16Array((wanted.length + 1) * width);
  const at = (row: number, column: number): number => table[row * width + column] as number;
  for (let row = 1; row <= wanted.length; row += 1) {
    for (let column = 1; column < width; column += 1) {
      const isSame = wanted[row - 1] === given[column - 1];
      table[row * width + column] = isSame
        ? at(row - 1, column - 1) + 1
        : Math.max(at(row - 1, column), at(row, column - 1));
    }
  }
  const positions: number[] = [];
  for (let row = wanted.length, column = given.length; row > 0 && column > 0; ) {
    if (wanted[row - 1] === given[column - 1]) {
      positions.push(row - 1);
      row -= 1;
      column -= 1;
    } else if (at(row, column - 1) > at(row - 1, column)) column -= 1;
    else row -= 1;
  }
  return positions;
}

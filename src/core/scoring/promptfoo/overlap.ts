import { fMeasure, l, s, treeBankTokenize } from "js-rouge";
import { invalid } from "../../errors.ts";
import { LIMITS } from "../../limits.ts";
import { countShared } from "../text/overlap.ts";

/** What promptfoo takes for a precision of 0, whose logarithm BLEU could not use. */
const LEAST_PRECISION = 1e-7;

/** F1 of single tokens. promptfoo's are Penn Treebank's, so punctuation counts, which it does not in our `rouge`. */
export function rougeN(answer: string, reference: string): number {
  const [given = [], wanted = []] = [answer, reference].map((text) => treeBankTokenize(text.toLowerCase()));
  const shared = countShared(given, wanted);
  // Another order of operations would round a score that equals its threshold to the other side.
  return shared === 0 ? 0 : fMeasure(shared / given.length, shared / wanted.length, 1);
}

export const rougeL = (answer: string, reference: string): number => rougeBy(l, answer, reference);
export const rougeS = (answer: string, reference: string): number => rougeBy(s, answer, reference);

function rougeBy(measure: typeof l | typeof s, answer: string, reference: string): number {
  if ([answer, reference].some((text) => /^[\s\u0085]*$/.test(text))) return 0;
  const [given = 0, wanted = 0] = [answer, reference].map((text) => treeBankTokenize(text).length);
  if (given * wanted > LIMITS.comparedWordPairs)
    throw invalid("too_long_to_compare", "The texts are too long to compare.");
  return measure(answer, reference, { caseSensitive: false });
}

/** The shared runs of one to four words, as a share of the longer text's, against the best reference. */
export function gleu(answer: string, references: string[]): number {
  const [given = [], ...others] = [answer, ...references].map((text) => {
    const words = wordsOf(text).map((word) => word.replace(/(?<!\.)\.+$/, ""));
    return [1, 2, 3, 4].flatMap((size) => (words.some(Boolean) ? runsOf(words, size) : []));
  });
  return Math.max(...others.map((wanted) => countShared(given, wanted) / Math.max(given.length, wanted.length, 1)));
}

/** Over runs of one to four words, or as many as the answer has. */
export function bleu(answer: string, references: string[]): number {
  const given = wordsOf(answer);
  const wanted = references.map(wordsOf).filter(({ length }) => length > 0);
  if (given.length === 0 || wanted.length === 0) return 0;
  const sizes = [1, 2, 3, 4].filter((size) => size <= given.length);
  let logarithm = 0;
  for (const size of sizes) {
    const runs = runsOf(given, size);
    const shared = Math.max(...wanted.map((words) => countShared(runs, runsOf(words, size))));
    logarithm += (1 / sizes.length) * Math.log(shared / runs.length || LEAST_PRECISION);
  }
  const gap = (length: number): number => Math.abs(length - given.length);
  const [closest = 0] = wanted.map(({ length }) => length).sort((one, other) => gap(one) - gap(other) || one - other);
  return Math.min(1, Math.exp(1 - closest / given.length)) * Math.exp(logarithm);
}

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/\S+/g) ?? [];
}

function runsOf(words: string[], size: number): string[] {
  return words.slice(size - 1).map((_, start) => words.slice(start, start + size).join(" "));
}

import { fMeasure, treeBankTokenize } from "js-rouge";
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

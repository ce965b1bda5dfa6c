import { plainForm } from "../scoring/text/comparison.ts";
import { splitAtNumbers } from "../scoring/text/numbers-in-text.ts";
import { wordsOf } from "../scoring/text/segments.ts";
import type { Passage } from "./passages.ts";

/** English only. In other languages such words count, which makes two texts look a little more alike than they are. */
const FUNCTION_WORDS = new Set(
  `a an the is are was were be been am do does did can could will would should may might must have has had i me my we our you
  your it its they their this that these those there what which how of to in on at for with by from as and or if about please
  tell what's yes`.split(/\s+/),
);

/** The words that carry a text's meaning, with English endings taken off, and its numbers. */
export function termsOf(text: string): Set<string> {
  const { numbers, rest } = splitAtNumbers(plainForm(text, false));
  const words = [...wordsOf(rest)].filter((word) => !FUNCTION_WORDS.has(word));
  return new Set([...words.map((word) => word.replace(/(?<=[a-z]{3})(?:'s|ing|ed|es|s|e)$/, "")), ...numbers]);
}

function overlap(first: Set<string>, second: Set<string>): number {
  let shared = 0;
  for (const term of first) shared += Number(second.has(term));
  const all = first.size + second.size - shared;
  return all === 0 ? 1 : shared / all;
}

export interface QuestionAndAnswer {
  input: string;
  /** `null` if the documents give none. */
  answer: string | null;
}

/**
 * Gives a test that is true for a question that nearly repeats one that it has let through. "What does Basic cost?" and
 * "What does Pro cost?" differ by a word too, so the answers decide how alike the questions must be.
 */
export function duplicateFinder(): (draft: QuestionAndAnswer) => boolean {
  const kept: { question: Set<string>; answer: Set<string> | null }[] = [];
  return ({ input, answer }) => {
    const question = termsOf(input);
    // An answer in a whole sentence repeats its question.
    const given = answer === null ? null : new Set([...termsOf(answer)].filter((term) => !question.has(term)));
    const repeats = kept.some((other) => {
      const alike = overlap(question, other.question);
      if (alike === 1 || alike < 0.6) return alike === 1;
      return given && other.answer ? given.size > 0 && overlap(given, other.answer) >= 0.6 : alike >= 0.7;
    });
    if (!repeats) kept.push({ question, answer: given });
    return repeats;
  };
}

/** The passages that share the most with a question, where a rare word counts for more than a common one. */
export function passagesNear(question: string, passages: Passage[], count: number): Passage[] {
  const terms = [...termsOf(question)].slice(0, 50);
  const held = passages.map(({ heading, text }) => {
    const lowered = `${heading ?? ""} ${text}`.toLowerCase();
    return terms.map((term) => lowered.includes(term));
  });
  const weights = terms.map((_, at) => Math.log(1 + passages.length / (held.filter((has) => has[at]).length || 1)));
  const scores = held.map((has) => weights.reduce((sum, weight, at) => sum + (has[at] ? weight : 0), 0));
  return passages
    .map((passage, at) => ({ passage, score: scores[at] ?? 0 }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, count)
    .map(({ passage }) => passage);
}

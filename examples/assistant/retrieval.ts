import type { Article } from "./articles.ts";

export interface Passage {
  id: string;
  text: string;
  score: number;
}

export type Search = (question: string) => Passage[];

const FILLER = `a an and any are at be can do does for from how i if in is it long many me much my of on or should
  that the there this to we what when where which will with you your`;
const FILLER_WORDS = new Set(FILLER.split(/\s+/));
const MOST_PASSAGES = 3;
/** One shared word, unless it is a very rare one, is no reason to answer. */
const LEAST_SCORE = 3;

function termsOf(text: string): string[] {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const stems = words.filter((word) => !FILLER_WORDS.has(word)).map(stemOf);
  return [...new Set(stems)];
}

function stemOf(word: string): string {
  return word.replace(/ies$/, "y").replace(/(?<=...)(?:ping|ing|ed|es|e|s)$/, "");
}

/** Ranks the articles' sentences by the words that they share with a question, rare words counting most. */
export function indexArticles(articles: Article[], sentencesPerArticle: number): Search {
  const sentences = articles.flatMap(({ id, text }) =>
    text
      .split(/\n\s*/)
      .slice(0, sentencesPerArticle)
      .map((sentence, index) => ({ id: `${id}-${index + 1}`, text: sentence, terms: termsOf(sentence) })),
  );
  const rarity = (term: string): number =>
    Math.log(sentences.length / sentences.filter(({ terms }) => terms.includes(term)).length);
  return (question) => {
    const asked = new Set(termsOf(question));
    const scoreOf = (terms: string[]): number =>
      terms.filter((term) => asked.has(term)).reduce((sum, term) => sum + rarity(term), 0);
    return sentences
      .map(({ id, text, terms }) => ({ id, text, score: Number(scoreOf(terms).toFixed(2)) }))
      .filter(({ score }) => score >= LEAST_SCORE)
      .sort((first, second) => second.score - first.score)
      .slice(0, MOST_PASSAGES);
  };
}

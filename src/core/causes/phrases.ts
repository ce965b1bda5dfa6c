/** Each character of a script without spaces counts as a word. */
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[\p{L}\p{N}][\p{L}\p{M}\p{N}'’]*/gu;
/** Of a longer answer, the start and the end are read: that is where disclaimers and apologies go. */
const LENGTH_AT_EACH_END = 600;
/** A shorter pair of words is too common to mean anything. */
const LEAST_PAIR_LENGTH = 14;

interface Word {
  text: string;
  start: number;
  end: number;
}

export function ends(answer: string): string {
  const isLong = answer.length > 2 * LENGTH_AT_EACH_END;
  return isLong ? `${answer.slice(0, LENGTH_AT_EACH_END)} … ${answer.slice(-LENGTH_AT_EACH_END)}` : answer;
}

function wordsOf(text: string): Word[] {
  return Array.from(text.matchAll(WORD), ({ 0: word, index }) => ({
    text: word.toLowerCase(),
    start: index,
    end: index + word.length,
  }));
}

/** Its runs of three words, and its long pairs. An answer of a word or two, such as "N/A", is one phrase. */
export function phrasesOf(answer: string): Set<string> {
  const words = answer.toLowerCase().match(WORD) ?? [];
  const phrases = new Set(words.length === 1 || words.length === 2 ? [words.join(" ")] : []);
  for (let index = 1; index < words.length; index += 1) {
    const pair = `${words[index - 1]} ${words[index]}`;
    if (pair.length >= LEAST_PAIR_LENGTH) phrases.add(pair);
    if (index > 1) phrases.add(`${words[index - 2]} ${pair}`);
  }
  return phrases;
}

/** The longest wording around `phrase` that all of the answers share, as the first of them writes it. */
export function wholePhrase(phrase: string, answers: string[]): string {
  const [first = [], ...others] = answers.map(wordsOf);
  const lines = others.map((words) => ` ${words.map(({ text }) => text).join(" ")} `);
  const between = (from: number, to: number): string =>
    first
      .slice(from, to)
      .map(({ text }) => text)
      .join(" ");
  const isShared = (from: number, to: number): boolean =>
    lines.every((line) => line.includes(` ${between(from, to)} `));
  const length = phrase.split(" ").length;
  let from = first.findIndex((_, index) => between(index, index + length) === phrase);
  if (from < 0) return phrase;
  let to = from + length;
  while (from > 0 && isShared(from - 1, to)) from -= 1;
  while (to < first.length && isShared(from, to + 1)) to += 1;
  return answers[0]?.slice(first[from]?.start, first[to - 1]?.end) ?? phrase;
}

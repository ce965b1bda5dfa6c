import type { TokenLogprob } from "../../contracts/judge.ts";

export const TOP_RATING = 10;

/** The mean of the ratings that the judge might have given, by their probabilities; `null` if those are not known. */
export function weightedRating(given: number, tokens: TokenLogprob[]): number | null {
  const token = Number.isInteger(given) ? scoreToken(tokens) : undefined;
  if (!token) return null;
  const candidates = token.top.some((other) => other.token === token.token) ? token.top : [token, ...token.top];
  // Some models write 10 as two tokens, so that a "1" may begin it. It is then read as the nearer of the two.
  const splitsTen = !candidates.some((candidate) => ratingOf(candidate) === TOP_RATING);
  const meaning = (candidate: { token: string }): number | null => {
    const rating = ratingOf(candidate);
    return rating === 1 && splitsTen && given > TOP_RATING / 2 ? TOP_RATING : rating;
  };
  if (meaning(token) !== given) return null;

  let mass = 0;
  let sum = 0;
  for (const candidate of candidates) {
    const rating = meaning(candidate);
    if (rating === null) continue;
    mass += Math.exp(candidate.logprob);
    sum += Math.exp(candidate.logprob) * rating;
  }
  // If most of the probability is on tokens that are not ratings, the rest says little.
  return mass >= 0.5 && Number.isFinite(mass) ? sum / mass : null;
}

function ratingOf({ token }: { token: string }): number | null {
  const digits = /^[\s":]*(10|\d)[\s",}]*$/.exec(token)?.[1];
  return digits === undefined ? null : Number(digits);
}

/** The token that holds the first digit of "score". The reason before it has digits too. */
function scoreToken(tokens: TokenLogprob[]): TokenLogprob | undefined {
  const text = tokens.map(({ token }) => token).join("");
  const key = [...text.matchAll(/"score"\s*:\s*"?/g)].at(-1);
  if (!key) return undefined;
  let remaining = key.index + key[0].length;
  return tokens.find(({ token }) => {
    remaining -= token.length;
    return remaining < 0;
  });
}

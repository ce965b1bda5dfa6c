import { seededRandom } from "./seeded-random.ts";

/** A feature that is commoner among the marked items than chance explains. Both lists hold items' places. */
export interface Enriched {
  feature: string;
  marked: number[];
  others: number;
  /** Of Fisher's exact test, one-sided and before any correction. It is a logarithm, since it can be far below 1e-308. */
  logP: number;
}

const PERMUTATIONS = 999;
/** With more marked items, p-values are fine-grained enough for Bonferroni's correction to lose little. */
const MOST_TO_PERMUTE = 100;

/**
 * The chance of finding anything, where the marks fell at random, is at most `alpha` however many features there are.
 * Bonferroni's correction settles the clear ones. It is far too strict for a few marked items and many features that go
 * together, so the rest are held to the best that random marks achieve (Westfall and Young).
 */
export function findEnriched(items: string[][], isMarked: boolean[], alpha: number, leastSupport: number): Enriched[] {
  const holders = new Map<string, number[]>();
  for (const [place, features] of items.entries()) {
    for (const feature of features) {
      const places = holders.get(feature);
      if (places) places.push(place);
      else holders.set(feature, [place]);
    }
  }
  const tried = [...holders].filter(([, places]) => places.length >= leastSupport && places.length < items.length);
  const markedCount = isMarked.filter(Boolean).length;
  const logPOf = fisherTest(items.length, markedCount);
  const candidates = tried.flatMap(([feature, places]): Enriched[] => {
    const marked = places.filter((place) => isMarked[place]);
    const logP = logPOf(marked.length, places.length);
    return logP <= Math.log(alpha) ? [{ feature, marked, others: places.length - marked.length, logP }] : [];
  });
  const clear = Math.log(alpha / tried.length);
  if (candidates.every(({ logP }) => logP <= clear)) return candidates;
  const supports = tried.map(([, places]) => places);
  const byChance =
    markedCount > MOST_TO_PERMUTE ? clear : bestByChance(supports, items.length, markedCount, alpha, logPOf);
  return candidates.filter(({ logP }) => logP <= clear || logP < byChance);
}

/** The log of the chance that at least `hits` of a feature's `support` holders are marked. */
function fisherTest(total: number, marked: number): (hits: number, support: number) => number {
  const logFactorials = new Float64Array(total + 1);
  for (let n = 2; n <= total; n += 1) logFactorials[n] = (logFactorials[n - 1] as number) + Math.log(n);
  const logChoose = (n: number, k: number): number =>
    (logFactorials[n] as number) - (logFactorials[k] as number) - (logFactorials[n - k] as number);
  const known = new Map<number, number>();
  return (hits, support) => {
    if (hits * total <= support * marked) return 0;
    const key = hits * (total + 1) + support;
    let logP = known.get(key);
    if (logP === undefined) {
      const logTerm = (k: number): number => logChoose(support, k) + logChoose(total - support, marked - k);
      let tail = 0;
      for (let k = hits; k <= Math.min(support, marked); k += 1) tail += Math.exp(logTerm(k) - logTerm(hits));
      logP = logTerm(hits) + Math.log(tail) - logChoose(total, marked);
      known.set(key, logP);
    }
    return logP;
  };
}

/** The log p-value that the best feature gets under, for random marks, at most `alpha` of the time. */
function bestByChance(
  supports: number[][],
  total: number,
  marked: number,
  alpha: number,
  logPOf: (hits: number, support: number) => number,
): number {
  const featuresOf = Array.from({ length: total }, (): number[] => []);
  for (const [feature, places] of supports.entries()) for (const place of places) featuresOf[place]?.push(feature);
  // Seeded, so that concluding a run again gives the same causes.
  const random = seededRandom(total * 31 + marked);
  const order = Int32Array.from(featuresOf.keys());
  const hits = new Int32Array(supports.length);
  const bests = Float64Array.from({ length: PERMUTATIONS }, () => {
    const touched: number[] = [];
    for (let drawn = 0; drawn < marked; drawn += 1) {
      const pick = drawn + Math.floor(random() * (total - drawn));
      const place = order[pick] as number;
      order[pick] = order[drawn] as number;
      order[drawn] = place;
      for (const feature of featuresOf[place] as number[]) {
        if (hits[feature] === 0) touched.push(feature);
        hits[feature] = (hits[feature] as number) + 1;
      }
    }
    let best = 0;
    for (const feature of touched) {
      best = Math.min(best, logPOf(hits[feature] as number, supports[feature]?.length as number));
      hits[feature] = 0;
    }
    return best;
  });
  return bests.sort()[Math.floor(alpha * (PERMUTATIONS + 1)) - 1] as number;
}

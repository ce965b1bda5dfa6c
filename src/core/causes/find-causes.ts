import type { Cause } from "../contracts/verdict.ts";
import { type Enriched, findEnriched } from "../statistics/enrichment.ts";
import { describeCause } from "./describe-cause.ts";
import { attributesOf, changesOf, type Feature, newPhrasesOf } from "./features.ts";
import type { Observation } from "./observation.ts";
import { wholePhrase } from "./phrases.ts";
import { splitTrait } from "./traits.ts";

/** Each family's share of the chance of giving a cause where cases broke at random, and its least number of cases. */
const FAMILIES: [featuresOf: (observation: Observation) => Feature[], alpha: number, leastSupport: number][] = [
  [changesOf, 0.02, 1],
  [newPhrasesOf, 0.01, 2],
  [attributesOf, 0.01, 2],
];

/**
 * How a kind's support is weighed. A lost passage makes an apology and not the other way round, so what happened
 * inside the system comes before its symptoms, unless those are far better supported.
 */
const WEIGHTS: Record<string, number> = {
  ...{
    error: 2.4,
    nothing_retrieved: 2.3,
    model: 2.2,
    prompt: 2.2,
    lost_source: 2.1,
    lost_passage: 2,
    lost_tool: 2,
    argument: 2,
  },
  ...{
    gained_source: 1.7,
    gained_passage: 1.6,
    gained_tool: 1.6,
    cut_off: 1.5,
    refusal: 1.5,
    phrase: 1,
    tag: 0.99,
    column: 0.98,
  },
};

/** A change that nearly every case shares sets none apart, and so no test can find it. */
const SWEEPING_SHARE = 0.9;
const LEAST_SWEPT = 3;
const MOST_CAUSES = 5;
const IDS_KEPT = 100;

/** What the cases that broke share and the others do not, the best supported first. */
export function findCauses(observations: Observation[], isSample = false): Cause[] {
  const isBroken = observations.map(({ broke }) => broke);
  if (!isBroken.includes(true)) return [];
  const families = FAMILIES.map(([featuresOf]) => observations.map(featuresOf));
  const enriched = FAMILIES.flatMap(([, alpha, least], index) =>
    findEnriched(families[index] ?? [], isBroken, alpha, least),
  );
  const support = ({ feature, logP }: Enriched): number => -logP * (WEIGHTS[splitTrait(feature)[0]] ?? 1);
  const [changes = [], phrases = []] = families;
  const swept = [
    ...sweeping(observations, changes),
    ...(isBroken.includes(false) ? [] : sweeping(observations, phrases)),
  ];
  const ranked = [...enriched.sort((a, b) => support(b) - support(a)), ...swept];
  return distinct(ranked, observations).map(({ feature, marked, others }) => {
    const cases = marked.map((place) => observations[place] as Observation);
    const broken = isBroken.filter(Boolean).length;
    const counts = { broken, others, unbroken: observations.length - broken, isSample };
    return { text: describeCause(feature, cases, counts), case_ids: cases.slice(0, IDS_KEPT).map((each) => each.id) };
  });
}

function sweeping(observations: Observation[], features: Feature[][]): Enriched[] {
  const holders = Map.groupBy(
    features.flatMap((own, place) => own.map((feature) => ({ feature, place }))),
    ({ feature }) => feature,
  );
  const found = [...holders].flatMap(([feature, held]): Enriched[] => {
    if (held.length < Math.max(LEAST_SWEPT, SWEEPING_SHARE * observations.length) || !isSteady(feature, observations))
      return [];
    const marked = held.map(({ place }) => place).filter((place) => observations[place]?.broke);
    return marked.length > 0 ? [{ feature, marked, others: held.length - marked.length, logP: 0 }] : [];
  });
  const weight = ({ feature }: Enriched): number => WEIGHTS[splitTrait(feature)[0]] ?? 1;
  return found.sort((a, b) => weight(b) - weight(a));
}

/** A prompt that holds the time, or an argument that holds a fresh id, changes for every case in every run. */
function isSteady(feature: Feature, observations: Observation[]): boolean {
  const [kind] = splitTrait(feature);
  if (kind !== "prompt") return kind !== "argument";
  return (
    new Set(observations.flatMap(({ now }) => now.traits.filter((trait) => trait.startsWith("prompt:")))).size === 1
  );
}

/** Leaves out a cause whose cases a better one of its kind has explained, such as a further piece of one phrase. */
function distinct(ranked: Enriched[], observations: Observation[]): Enriched[] {
  const explained = new Map<string, Set<number>>();
  const kept: Enriched[] = [];
  for (const cause of ranked) {
    const [kind] = splitTrait(cause.feature);
    const group = /passage|source|retrieved/.test(kind)
      ? "retrieval"
      : kind === "refusal"
        ? "phrase"
        : kind === "tag"
          ? "column"
          : kind;
    const places = explained.get(group) ?? new Set();
    if (cause.marked.filter((place) => places.has(place)).length > cause.marked.length / 2) continue;
    if (kind === "phrase" && !isNewPhrase(cause, observations)) continue;
    explained.set(group, new Set([...places, ...cause.marked]));
    if (kept.push(cause) === MOST_CAUSES) break;
  }
  return kept;
}

/** Without the baseline's answers, a shared phrase may be only the cases' common topic, unless it is most of each answer. */
function isNewPhrase({ feature, marked }: Enriched, observations: Observation[]): boolean {
  const cases = marked.slice(0, 20).map((place) => observations[place] as Observation);
  if (cases.every(({ before }) => before.excerpt)) return true;
  const answers = cases.map(({ now }) => now.text);
  const { length } = wholePhrase(splitTrait(feature)[1], answers);
  return answers.every((answer) => length >= answer.length / 2);
}

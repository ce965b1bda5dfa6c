import type { Observation } from "./observation.ts";
import { phrasesOf } from "./phrases.ts";
import { splitTrait, type Trait } from "./traits.ts";

/** Something that is true of a case, and may be why it broke: a kind, a colon and a name. */
export type Feature = string;

const SENTENCE_END = /(?:[.!?。！？}\]]|\p{Extended_Pictographic}\ufe0f?)["”')*`]*$/u;
const LEAST_CUT_LENGTH = 8;
/** A shorter answer in other words, such as "I do not know", may only lack its full stop. */
const LEAST_REWORDED_LENGTH = 80;

/** How its reply differs from the baseline's. */
export function changesOf({
  error,
  now: { traits: now, text },
  before: { traits: before, excerpt },
}: Observation): Feature[] {
  if (error) return [`error:${error}`];
  const had = new Set(before);
  const gained = now.filter((trait) => !had.has(trait)).map(splitTrait);
  const flags = gained.flatMap(([kind]) => (kind === "refusal" || kind === "cut_off" ? `${kind}:` : []));
  if (excerpt && !flags.includes("cut_off:") && stopsShort(text, excerpt.text)) flags.push("cut_off:");
  if (!before) return flags;
  const has = new Set(now);
  const lost = before.filter((trait) => !has.has(trait)).map(splitTrait);
  const changes = new Set(flags);
  for (const [side, traits] of [
    ["lost", lost],
    ["gained", gained],
  ] as const) {
    for (const [kind, name] of traits) {
      if (kind === "passage" || kind === "source" || kind === "tool") changes.add(`${side}_${kind}:${name}`);
      if (kind === "prompt" && side === "gained" && lost.some(([other]) => other === kind)) changes.add("prompt:");
      if (kind === "model" && side === "gained") changes.add(`model:${name}`);
      if (kind !== "argument") continue;
      const place = name.slice(0, name.lastIndexOf("="));
      const tool = `tool:${JSON.parse(place)[0]}`;
      if (had.has(tool) && has.has(tool)) changes.add(`argument:${place}`);
    }
  }
  const isRetrieved = (trait: Trait): boolean => /^(passage|source):/.test(trait);
  if (before.some(isRetrieved) && !now.some(isRetrieved)) changes.add("nothing_retrieved:");
  return [...changes];
}

/** Few systems pass on their model's reason for stopping, so the words must show it. */
function stopsShort(answer: string, former: string): boolean {
  const [now, before] = [answer.trim().replace(/ ?(?:\.{3}|…)$/, ""), former.trim()];
  if (now.length < LEAST_CUT_LENGTH || now.length >= before.length - 1 || SENTENCE_END.test(now)) return false;
  return before.startsWith(now) || (now.length >= LEAST_REWORDED_LENGTH && SENTENCE_END.test(before));
}

/** What its answer says that neither its question nor the baseline's answer did. */
export function newPhrasesOf({ given, now, before }: Observation): Feature[] {
  const old = [before.excerpt?.text ?? "", ...given].map(phrasesOf);
  return [...phrasesOf(now.text)].flatMap((phrase) => (old.some((said) => said.has(phrase)) ? [] : `phrase:${phrase}`));
}

/** What its row in the dataset says. */
export function attributesOf({ tags, cells }: Observation): Feature[] {
  return [...new Set(tags.map((tag) => `tag:${tag}`)), ...cells.map((cell) => `column:${JSON.stringify(cell)}`)];
}

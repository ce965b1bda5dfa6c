import type { Passage } from "./passages.ts";

const SCRAP_LENGTH = 120;

/**
 * `count` stretches of passages that do not overlap, or one for each passage if there are fewer. Every document has one
 * before any has two, and the rest go by length. Each stretch begins with the passage to try first.
 */
export function spread(passages: Passage[], count: number): Passage[][] {
  const documents = [...Map.groupBy(passages, ({ document }) => document).values()];
  if (count <= documents.length)
    return divided(documents, count).map((some) => inOrderOfUse(fromMiddle(some)[0] ?? []));

  const shares = documents.map((own) => ({ own, count: 1 }));
  const claimOf = ({ own, count }: (typeof shares)[number]): number =>
    count < own.length ? own.length / (count + 0.5) : 0;
  for (let given = shares.length; given < Math.min(count, passages.length); given += 1) {
    shares.reduce((best, share) => (claimOf(share) > claimOf(best) ? share : best)).count += 1;
  }
  return shares.flatMap(({ own, count }) => divided(own, count).map(inOrderOfUse));
}

function divided<Item>(items: Item[], parts: number): Item[][] {
  const edge = (part: number): number => Math.floor((part * items.length) / parts);
  return Array.from({ length: parts }, (_, part) => items.slice(edge(part), edge(part + 1)));
}

/** From the middle on, and scraps last, since they seldom say enough for a question. */
function inOrderOfUse(stretch: Passage[]): Passage[] {
  const isScrap = ({ text }: Passage): number => Number(text.length < SCRAP_LENGTH);
  return fromMiddle(stretch).sort((a, b) => isScrap(a) - isScrap(b));
}

function fromMiddle<Item>(items: Item[]): Item[] {
  const middle = Math.floor(items.length / 2);
  return [...items.slice(middle), ...items.slice(0, middle)];
}

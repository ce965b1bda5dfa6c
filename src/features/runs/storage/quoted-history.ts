import type { Exchange, Message } from "../../../core/contracts/answer.ts";

/** The text before a quote, how many messages were passed over since the last one, and whether it is escaped as in JSON. */
type Quote = [before: string, skipped: number, escaped: boolean];

/**
 * Each turn may carry the whole conversation so far, so keeping every body would take the square of the turns. A body
 * keeps only what follows its last quote of the transcript.
 */
export type StoredExchange = Exchange & { quotes?: Partial<Record<Side, Quote[]>> };

const SIDES = ["request", "response"] as const;
type Side = (typeof SIDES)[number];

/** `history` must stay the start of the result's transcript. */
export function withoutHistory(exchange: Exchange, history: Message[]): StoredExchange {
  let stored: StoredExchange = exchange;
  for (const side of SIDES) {
    const { quotes, rest } = findQuotes(exchange[side]?.body ?? "", history);
    if (quotes.length === 0) continue;
    stored = { ...stored, [side]: { ...exchange[side], body: rest }, quotes: { ...stored.quotes, [side]: quotes } };
  }
  return stored;
}

export function withHistory({ quotes, ...stored }: StoredExchange, transcript: Message[]): Exchange {
  let exchange: Exchange = stored;
  for (const side of SIDES) {
    let index = -1;
    const parts = quotes?.[side]?.map(([before, skipped, escaped]) => {
      index += skipped + 1;
      return before + written(transcript[index]?.content ?? "", escaped);
    });
    if (parts) exchange = { ...exchange, [side]: { ...stored[side], body: parts.join("") + stored[side]?.body } };
  }
  return exchange;
}

/** A short message could be found by chance far ahead, and hide the quotes before that. */
const SHORTEST_QUOTE = 40;

function findQuotes(body: string, history: Message[]): { quotes: Quote[]; rest: string } {
  const quotes: Quote[] = [];
  let [from, skipped] = [0, 0];
  for (const { content } of history) {
    const escaped = [true, false].find(
      (way) => content.length >= SHORTEST_QUOTE && body.includes(written(content, way), from),
    );
    if (escaped === undefined) {
      skipped += 1;
      continue;
    }
    const text = written(content, escaped);
    const at = body.indexOf(text, from);
    quotes.push([body.slice(from, at), skipped, escaped]);
    [from, skipped] = [at + text.length, 0];
  }
  return { quotes, rest: body.slice(from) };
}

function written(content: string, escaped: boolean): string {
  return escaped ? JSON.stringify(content).slice(1, -1) : content;
}

import * as z from "zod";
import type { JudgedItem } from "../../contracts/score-details.ts";
import { quoteFinder } from "../text/quotes.ts";
import { numberSchema, wordSchema } from "./inquiry.ts";

interface SupportVerdict<Word> {
  number: number;
  quotes: string[];
  reason: string;
  verdict: Word;
}

export function supportListSchema<const Word extends string>(
  words: readonly Word[],
): z.ZodType<{ verdicts: SupportVerdict<Word>[] }> {
  const entry = { number: numberSchema, quotes: z.array(z.string()), reason: z.string(), verdict: wordSchema(words) };
  return z.object({ verdicts: z.array(z.object(entry)) });
}

export const QUOTING_RULE = `In "quotes", copy exactly the few words of the passages that bear on the sentence. Support needs a quote.`;

/** The judge's word is not enough: a sentence is supported only if the passages hold what it quoted. */
export function weighSupport(
  passages: string[],
): (entry: SupportVerdict<string>) => Pick<JudgedItem, "value"> & Partial<JudgedItem> {
  const find = quoteFinder(passages);
  return (entry) => {
    if (entry.verdict === "no_claim") return { value: null };
    const quotes = entry.quotes.filter((text) => text.trim()).map((text) => ({ text, passage: find(text) }));
    if (entry.verdict !== "supported") return { value: 0, quotes };
    if (quotes.length > 0 && quotes.every((quote) => quote.passage !== null)) return { value: 1, quotes };
    const flaw = quotes.length > 0 ? "quoted words that are not in the context" : "quoted nothing";
    return { value: 0, quotes, verdict: "unsupported", reason: `The judge saw support, but ${flaw}.` };
  };
}

import type { TokenUsage } from "../contracts/answer.ts";
import type { Price, PriceTable } from "../contracts/project.ts";

const SNAPSHOT_DATE = /[-@](?:\d{4}-\d{2}-\d{2}|\d{8})$/;

/** In US dollars, or `null` when the model, its price or the split of its tokens is unknown. */
export function costOf(prices: PriceTable, model: string | null, usage: TokenUsage | null): number | null {
  const price = model ? priceOf(prices, model) : undefined;
  if (!price || !usage) return null;
  const { input_per_million: inputPrice, output_per_million: outputPrice } = price;
  if (inputPrice === outputPrice) return (usage.total_tokens * inputPrice) / 1e6;
  const input = usage.input_tokens ?? remainder(usage, usage.output_tokens);
  // Reasoning is billed as output, and some vendors count it only in the total.
  const rest = remainder(usage, input);
  const output = rest === null ? null : Math.max(rest, usage.output_tokens ?? 0);
  return input === null || output === null ? null : (input * inputPrice + output * outputPrice) / 1e6;
}

/** A dated snapshot costs what its model does, unless it has a price of its own. */
function priceOf(prices: PriceTable, model: string): Price | undefined {
  const named = (name: string): Price | undefined => prices.find((price) => price.model.toLowerCase() === name);
  return named(model.toLowerCase()) ?? named(model.toLowerCase().replace(SNAPSHOT_DATE, ""));
}

function remainder(usage: TokenUsage, known: number | null): number | null {
  return known === null ? null : Math.max(0, usage.total_tokens - known);
}

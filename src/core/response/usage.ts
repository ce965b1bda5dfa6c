import type { TokenUsage } from "../contracts/answer.ts";
import { fieldOf, numberOf, type Value } from "../exact-json.ts";

/** Each count, and the names that vendors give it. */
const NAMES = {
  input: ["prompt_tokens", "input_tokens", "promptTokens", "inputTokens", "promptTokenCount", "prompt_eval_count"],
  cacheWrite: ["cache_creation_input_tokens"],
  cacheRead: ["cache_read_input_tokens"],
  output: [
    "completion_tokens",
    "output_tokens",
    "completionTokens",
    "outputTokens",
    "candidatesTokenCount",
    "eval_count",
  ],
  thoughts: ["thoughtsTokenCount"],
  total: ["total_tokens", "totalTokens", "totalTokenCount"],
};
type Count = keyof typeof NAMES;
export type TokenCounts = Partial<Record<Count, number>>;

export function tokenCounts(usage: Value | undefined): TokenCounts {
  const counts: TokenCounts = {};
  if (!usage) return counts;
  for (const [count, names] of Object.entries(NAMES) as [Count, string[]][]) {
    const found = names.map((name) => countOf(fieldOf(usage, name))).find((value) => value !== null);
    if (found !== undefined) counts[count] = found;
  }
  // A gateway that reports `prompt_tokens` has already counted cached input in it.
  return fieldOf(usage, "prompt_tokens") === undefined ? counts : { ...counts, cacheWrite: 0, cacheRead: 0 };
}

function countOf(value: Value | undefined): number | null {
  const count = typeof value === "string" && /^\d+$/.test(value) ? Number(value) : numberOf(value);
  return count !== null && Number.isSafeInteger(count) && count >= 0 ? count : null;
}

export function addCounts(a: TokenCounts, b: TokenCounts): TokenCounts {
  const sum = { ...a };
  for (const [count, value] of Object.entries(b) as [Count, number][]) sum[count] = (sum[count] ?? 0) + value;
  return sum;
}

/** Cached input and thoughts are reported apart by some vendors, and are paid for like the rest. */
export function usageOf({
  input,
  cacheWrite = 0,
  cacheRead = 0,
  output,
  thoughts = 0,
  total,
}: TokenCounts): TokenUsage | null {
  if (input === undefined && output === undefined && total === undefined) return null;
  const inputTokens = input === undefined ? null : input + cacheWrite + cacheRead;
  const outputTokens = output === undefined ? null : output + thoughts;
  return {
    input_tokens: inputTokens,
    output_tokens: outputTokens,
    total_tokens: total ?? (inputTokens ?? 0) + (outputTokens ?? 0),
  };
}

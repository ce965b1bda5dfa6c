import type { TokenUsage } from "../contracts/answer.ts";
import { fieldOf, isFields, numberOf, type Value } from "../exact-json.ts";

/** Each count, and the names that vendors give it. */
const NAMES = {
  input: [
    "prompt_tokens",
    "input_tokens",
    "promptTokens",
    "inputTokens",
    "promptTokenCount",
    "prompt_token_count",
    "prompt_eval_count",
  ],
  cacheWrite: ["cache_creation_input_tokens", "cacheWriteInputTokens"],
  cacheRead: ["cache_read_input_tokens", "cacheReadInputTokens"],
  output: [
    "completion_tokens",
    "output_tokens",
    "completionTokens",
    "outputTokens",
    "candidatesTokenCount",
    "candidates_token_count",
    "eval_count",
  ],
  toolInput: ["toolUsePromptTokenCount"],
  thoughts: ["thoughtsTokenCount", "thoughts_token_count"],
  reasoning: ["reasoning_tokens", "reasoningTokens", "reasoning"],
  total: ["total_tokens", "totalTokens", "totalTokenCount", "total_token_count"],
};
const OUTPUT_DETAILS = [
  "completion_tokens_details",
  "output_tokens_details",
  "outputTokenDetails",
  "output_token_details",
];
type Count = keyof typeof NAMES;
export type TokenCounts = Partial<Record<Count, number>>;

const NO_COUNTS: TokenCounts = {};
const COUNTS = new Map(Object.entries(NAMES).flatMap(([count, names]) => names.map((name) => [name, count as Count])));

export function tokenCounts(usage: Value | undefined): TokenCounts {
  const counts: TokenCounts = {};
  if (!isFields(usage)) return counts;
  // Some vendors send their counts in every event, so this looks up the few names that are there.
  for (const [name, value] of Object.entries(usage)) {
    const count = COUNTS.get(name);
    const found = count ? countOf(value) : null;
    if (count && found !== null) counts[count] ??= found;
    const { reasoning } = OUTPUT_DETAILS.includes(name) && isFields(value) ? tokenCounts(value) : NO_COUNTS;
    if (reasoning !== undefined) counts.reasoning = reasoning;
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

/**
 * Cached input and reasoning are paid for like the rest. Some vendors count reasoning in the output, some beside it, and
 * some only in the total, so the output is all that is not input.
 */
export function usageOf({
  input,
  cacheWrite = 0,
  cacheRead = 0,
  output,
  toolInput = 0,
  thoughts = 0,
  reasoning = 0,
  total,
}: TokenCounts): TokenUsage | null {
  if (input === undefined && output === undefined && total === undefined) return null;
  const inputTokens = input === undefined ? null : input + cacheWrite + cacheRead + toolInput;
  const stated = (output ?? 0) + thoughts + (reasoning > (output ?? 0) ? reasoning : 0);
  const rest = total !== undefined && inputTokens !== null ? total - inputTokens : 0;
  const outputTokens = output === undefined && stated === 0 ? null : Math.max(stated, rest);
  return {
    input_tokens: inputTokens,
    output_tokens: outputTokens,
    total_tokens: Math.max(total ?? 0, (inputTokens ?? 0) + (outputTokens ?? 0)),
    ...(thoughts + reasoning > 0 && { reasoning_tokens: thoughts + reasoning }),
  };
}

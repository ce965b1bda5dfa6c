import type { JudgeSettings } from "../../../core/contracts/judge.ts";

/** Anthropic requires a cap, and its library's default is the model's whole capacity. */
const ANTHROPIC_OUTPUT_TOKENS = 16_000;
/** Workers AI stops at 256 unless told, and refuses a cap that would not fit in the model's context. */
const WORKERS_AI_OUTPUT_TOKENS = 4096;

export function outputCapOf({ provider, model, max_output_tokens }: JudgeSettings): number | undefined {
  if (max_output_tokens !== undefined) return max_output_tokens;
  if (provider === "anthropic") return ANTHROPIC_OUTPUT_TOKENS;
  return provider === "workers_ai" || model.includes("@cf/") ? WORKERS_AI_OUTPUT_TOKENS : undefined;
}

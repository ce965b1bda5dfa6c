import type { JudgeProvider } from "../../../../src/core/contracts/judge.ts";

export const PROVIDER_NAMES: Record<JudgeProvider, string> = {
  openai: "OpenAI",
  anthropic: "Anthropic",
  google: "Google Gemini",
  azure: "Azure OpenAI",
  workers_ai: "Cloudflare Workers AI",
  openai_compatible: "OpenAI-compatible",
};

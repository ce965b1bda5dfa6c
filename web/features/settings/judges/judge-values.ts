import type { JudgeDefinition, JudgeProvider, SavedJudge } from "../../../../src/core/contracts/judge.ts";

export const PROVIDER_NAMES: Record<JudgeProvider, string> = {
  openai: "OpenAI",
  anthropic: "Anthropic",
  google: "Google Gemini",
  azure: "Azure OpenAI",
  workers_ai: "Cloudflare Workers AI",
  openai_compatible: "OpenAI-compatible",
};

const TEXTS = ["name", "model", "base_url", "account_id", "api_version", "embedding_model"] as const;
const NUMBERS = ["temperature", "max_output_tokens", "timeout_seconds", "max_retries", "concurrency"] as const;

export type NumberName = (typeof NUMBERS)[number];
type Typed = Record<(typeof TEXTS)[number] | NumberName, string>;

/** A judge as its form holds it. Empty text leaves a setting to its default. */
export interface JudgeValues extends Typed {
  provider: JudgeProvider;
  reasoning_effort: NonNullable<SavedJudge["reasoning_effort"]> | "";
  structured_output: boolean;
  cache: boolean;
  api_key: string;
  removeKey: boolean;
}

export function valuesOf(judge: SavedJudge | null): JudgeValues {
  const typed = Object.fromEntries([...TEXTS, ...NUMBERS].map((key) => [key, String(judge?.[key] ?? "")])) as Typed;
  return {
    ...typed,
    provider: judge?.provider ?? "openai",
    reasoning_effort: judge?.reasoning_effort ?? "",
    structured_output: judge?.structured_output ?? true,
    cache: judge?.cache ?? true,
    api_key: "",
    removeKey: false,
  };
}

/** Leaves out what the chosen provider's form does not show. */
export function definitionOf(
  values: JudgeValues,
): Partial<JudgeDefinition> & Pick<JudgeDefinition, "provider" | "model"> {
  const { provider, model, structured_output, cache } = values;
  const given = (text: string, applies = true): string | undefined => (applies && text.trim()) || undefined;
  return {
    provider,
    model,
    base_url: given(values.base_url),
    account_id: given(values.account_id, provider === "workers_ai"),
    api_version: given(values.api_version, provider === "azure"),
    embedding_model: given(values.embedding_model, provider !== "anthropic"),
    api_key: values.removeKey ? null : values.api_key,
    reasoning_effort: values.reasoning_effort || undefined,
    structured_output,
    cache,
    ...Object.fromEntries(NUMBERS.filter((key) => values[key] !== "").map((key) => [key, Number(values[key])])),
  };
}

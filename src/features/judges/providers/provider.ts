import type { EmbeddingModelV4, LanguageModelV4, LanguageModelV4GenerateResult } from "@ai-sdk/provider";
import type { JudgeProvider, JudgeReply, JudgeSettings, TokenLogprob } from "../../../core/contracts/judge.ts";

/** What a request can do without when a server refuses it. */
export type OptionalParameter =
  "structured_output" | "logprobs" | "temperature" | "reasoning_effort" | "token_cap_name";

export interface Connection {
  settings: JudgeSettings;
  /** Empty when there is none. Left undefined, the libraries would look for one in the environment. */
  apiKey: string;
  fetch: typeof fetch;
}

/**
 * One wire format. Models are called directly rather than through the `ai` package, which would add only retries,
 * which are the engine's, and most of a megabyte to the bundle.
 */
export interface Provider {
  chatModel(connection: Connection, sent: ReadonlySet<OptionalParameter>): LanguageModelV4;
  embeddingModel(connection: Connection, model: string): EmbeddingModelV4;
  finishOf(result: LanguageModelV4GenerateResult): JudgeReply["finish"];
  logprobsOf?(result: LanguageModelV4GenerateResult): TokenLogprob[] | undefined;
}

/** Loaded on first use, so that a server which asks no judge does not pay for them at start-up. */
export async function loadProvider(name: JudgeProvider): Promise<Provider> {
  if (name === "anthropic") return (await import("./anthropic.ts")).anthropic;
  if (name === "google") return (await import("./google.ts")).google;
  return (await import("./chat-completions.ts")).chatCompletions;
}

import type { EmbeddingModelV4, LanguageModelV4, LanguageModelV4GenerateResult } from "@ai-sdk/provider";
import type { JudgeReply, JudgeSettings, TokenLogprob } from "../../../core/contracts/judge.ts";

/** What a request can do without when a server refuses it. */
export type OptionalParameter =
  "structured_output" | "schema_bounds" | "logprobs" | "temperature" | "reasoning_effort" | "token_cap_name";

export interface Connection {
  settings: JudgeSettings;
  /** Empty when there is none. Left undefined, the libraries would look for one in the environment. */
  apiKey: string;
  fetch: typeof fetch;
  /** Tells the judge's test of a setting that could not be sent as it was given. */
  warn(message: string): void;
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

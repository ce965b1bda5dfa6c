import { createAnthropic } from "@ai-sdk/anthropic";
import { baseUrlOf } from "./address.ts";
import { statedFinish } from "./finish.ts";
import type { Connection, Provider } from "./provider.ts";

function client({ settings, apiKey, fetch }: Connection): ReturnType<typeof createAnthropic> {
  return createAnthropic({ baseURL: baseUrlOf(settings), apiKey, fetch });
}

export const anthropic: Provider = {
  chatModel: (connection) => client(connection).languageModel(connection.settings.model),
  embeddingModel: (connection, model) => client(connection).embeddingModel(model),
  finishOf: statedFinish,
};

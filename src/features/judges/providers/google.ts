import { createGoogle } from "@ai-sdk/google";
import { baseUrlOf } from "./address.ts";
import { statedFinish } from "./finish.ts";
import type { Connection, Provider } from "./provider.ts";

function client({ settings, apiKey, fetch }: Connection): ReturnType<typeof createGoogle> {
  return createGoogle({ baseURL: baseUrlOf(settings), apiKey, fetch });
}

/** Google lists its models as `models/NAME`, and the library adds that prefix for embeddings regardless. */
function bareName(model: string): string {
  return model.replace(/^models\//, "");
}

export const google: Provider = {
  chatModel: (connection) => client(connection).languageModel(bareName(connection.settings.model)),
  embeddingModel: (connection, model) => client(connection).embeddingModel(bareName(model)),
  finishOf: statedFinish,
};

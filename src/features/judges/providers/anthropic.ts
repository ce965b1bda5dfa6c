import { createAnthropic } from "@ai-sdk/anthropic";
import { baseUrlOf } from "./address.ts";
import { statedFinish } from "./finish.ts";
import { outputCapOf } from "./output-cap.ts";
import type { Connection, Provider } from "./provider.ts";

function client({ settings, apiKey, fetch }: Connection): ReturnType<typeof createAnthropic> {
  return createAnthropic({ baseURL: baseUrlOf(settings), apiKey, fetch });
}

const LEAST_THINKING_TOKENS = 1024;
const LEAST_VERDICT_TOKENS = 256;

/** For models that think within a budget, the library adds that budget to the cap. It must come out of it. */
function withinCap(connection: Connection): Connection {
  const cap = outputCapOf(connection.settings) ?? Number.POSITIVE_INFINITY;
  const fetch: Connection["fetch"] = (url, init) => {
    const { thinking, ...body } = JSON.parse(String(init?.body));
    if (body.max_tokens <= cap || !thinking?.budget_tokens) return connection.fetch(url, init);
    const budget_tokens = Math.min(thinking.budget_tokens, Math.max(LEAST_THINKING_TOKENS, Math.floor(cap / 2)));
    const fits = budget_tokens + LEAST_VERDICT_TOKENS <= cap;
    if (!fits) connection.warn(`max_output_tokens of ${cap} leaves no room to think, so reasoning_effort is left out.`);
    else if (budget_tokens < thinking.budget_tokens) {
      connection.warn(`Thinking is limited to ${budget_tokens} tokens, to stay within max_output_tokens of ${cap}.`);
    }
    const capped = { ...body, max_tokens: cap, ...(fits && { thinking: { ...thinking, budget_tokens } }) };
    return connection.fetch(url, { ...init, body: JSON.stringify(capped) });
  };
  return { ...connection, fetch };
}

export const anthropic: Provider = {
  chatModel: (connection) => client(withinCap(connection)).languageModel(connection.settings.model),
  embeddingModel: (connection, model) => client(connection).embeddingModel(model),
  finishOf: statedFinish,
};

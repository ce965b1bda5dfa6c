import { createOpenAICompatible, type OpenAICompatibleProviderSettings } from "@ai-sdk/openai-compatible";
import * as z from "zod";
import { parseJson } from "../../../core/json.ts";
import { azureUrlOf, baseUrlOf } from "./address.ts";
import { statedFinish } from "./finish.ts";
import type { Connection, Provider } from "./provider.ts";

/** Enough to see most of a 0-10 rating's alternatives. */
const TOP_LOGPROBS = 10;

const tokenSchema = z.object({ token: z.string(), logprob: z.number() });
const logprobsSchema = z.object({ content: z.array(tokenSchema.extend({ top_logprobs: z.array(tokenSchema) })) });
const completionSchema = z.object({ choices: z.array(z.object({ logprobs: logprobsSchema })) });

function clientSettings({ settings, apiKey, fetch }: Connection, model: string): OpenAICompatibleProviderSettings {
  const shared = { name: "judge", fetch, supportsStructuredOutputs: true };
  if (settings.provider !== "azure") return { ...shared, baseURL: baseUrlOf(settings), apiKey };
  const queryParams = settings.api_version ? { "api-version": settings.api_version } : undefined;
  return { ...shared, baseURL: azureUrlOf(settings, model), headers: { "api-key": apiKey }, queryParams };
}

/** Other servers send a list too, of parts that each have a `type`. */
const parsedListSchema = z
  .array(z.unknown())
  .refine((items) => items.some((item) => !Object.hasOwn(Object(item), "type")));

const parsedContentSchema = z.looseObject({
  choices: z.tuple([
    z.looseObject({
      message: z.looseObject({
        content: z.union([z.number(), z.boolean(), z.record(z.string(), z.unknown()), parsedListSchema]),
      }),
    }),
  ]),
});

/** Workers AI parses a reply that happens to be JSON, where the format has text. */
function withContentAsText(fetch: Connection["fetch"]): Connection["fetch"] {
  return async (url, init) => {
    const response = await fetch(url, init);
    const body = await response.text();
    const completion = parsedContentSchema.safeParse(parseJson(body)).data;
    if (!completion) return new Response(body, response);
    const [choice] = completion.choices;
    const message = { ...choice.message, content: JSON.stringify(choice.message.content) };
    return Response.json({ ...completion, choices: [{ ...choice, message }] });
  };
}

/** OpenAI, Azure, Workers AI and compatible servers. */
export const chatCompletions: Provider = {
  chatModel(connection, sent) {
    const { provider, model } = connection.settings;
    // Reasoning models refuse the cap's old name, and many other servers know no other. Refused one, we try the other.
    const usesNewName = (provider === "openai" || provider === "azure") === sent.has("token_cap_name");
    return createOpenAICompatible({
      ...clientSettings(connection, model),
      fetch: withContentAsText(connection.fetch),
      transformRequestBody: ({ max_tokens, ...body }) => ({
        ...body,
        [usesNewName ? "max_completion_tokens" : "max_tokens"]: max_tokens,
        ...(sent.has("logprobs") && { logprobs: true, top_logprobs: TOP_LOGPROBS }),
      }),
    }).chatModel(model);
  },

  embeddingModel: (connection, model) =>
    createOpenAICompatible(clientSettings(connection, model)).embeddingModel(model),

  finishOf(result) {
    const { unified, raw = "" } = result.finishReason;
    if (unified !== "other") return statedFinish(result);
    // Compatible servers have words of their own for each ending ("eos", "model_length"), or give none.
    if (/length|max_tokens/i.test(raw)) return "length";
    return /error|abort|insufficient/i.test(raw) ? "refused" : "stop";
  },

  logprobsOf(result) {
    const tokens = completionSchema.safeParse(result.response?.body).data?.choices[0]?.logprobs.content;
    return tokens?.map(({ token, logprob, top_logprobs }) => ({ token, logprob, top: top_logprobs }));
  },
};

import type { ConnectorDefinitionInput } from "../../../contracts/connector.ts";
import type { SuiteInput } from "../../../contracts/suite.ts";
import { AppError } from "../../../errors.ts";
import { asText, isJsonObject, type Json, type JsonObject, parseJson } from "../../../json.ts";
import { parseYamlFile } from "../../../validation/yaml-file.ts";
import { type Entry, noteOtherKeys } from "../entry.ts";
import { dataOf, itemsOf } from "../files.ts";
import { RequestTemplate, withEnvironment } from "./request-template.ts";
import { type Provider, type ProviderContext, providerOf, type Target } from "./target.ts";

/** Those that speak OpenAI's chat completions: the variable that holds the key, and the address. */
const SERVICES = new Map([
  ["openai", ["OPENAI_API_KEY", "{{env.OPENAI_BASE_URL | default('https://api.openai.com/v1')}}"]],
  ["openrouter", ["OPENROUTER_API_KEY", "https://openrouter.ai/api/v1"]],
  ["groq", ["GROQ_API_KEY", "https://api.groq.com/openai/v1"]],
  ["togetherai", ["TOGETHER_API_KEY", "https://api.together.xyz/v1"]],
  ["deepseek", ["DEEPSEEK_API_KEY", "https://api.deepseek.com/v1"]],
  ["mistral", ["MISTRAL_API_KEY", "https://api.mistral.ai/v1"]],
  ["xai", ["XAI_API_KEY", "https://api.x.ai/v1"]],
  ["cerebras", ["CEREBRAS_API_KEY", "https://api.cerebras.ai/v1"]],
  ["litellm", ["LITELLM_API_KEY", "{{env.LITELLM_API_BASE | default('http://127.0.0.1:4000')}}"]],
  ["ollama", ["", "{{env.OLLAMA_BASE_URL | default('http://127.0.0.1:11434')}}/v1"]],
]);
const OTHER_API =
  /^(?:completion|embeddings?|assistant|image|video|realtime|moderation|transcription|agents|chatkit|codex[\w-]*)(?::|$)/;
const ADDRESS_KEYS = [
  "apiBaseUrl",
  "apiHost",
  "apiKey",
  "apiKeyEnvar",
  "apiKeyRequired",
  "organization",
  "headers",
  "model",
];
const BODY_KEYS =
  "temperature max_tokens max_completion_tokens top_p presence_penalty frequency_penalty seed stop reasoning_effort verbosity user tool_choice response_format".split(
    " ",
  );
const REASONS = /(?:^|\/)(?:o[134]|gpt-[5-9])/;
const USUAL_JUDGE = "gpt-5";

interface Service {
  name: string;
  model: string;
  baseUrl: string;
  key?: string;
}

/** Texts are as the configuration writes them, with `{{env.NAME}}`. */
function serviceOf({ id, config }: Provider): Service | undefined {
  const [, name = "", rest = ""] = /^(\w+):(.*)$/s.exec(id) ?? [];
  const [variable, usual] = SERVICES.get(name) ?? [];
  if (!usual || OTHER_API.test(rest)) return undefined;
  const [host, ownUrl, ownKey, ownVariable] = ["apiHost", "apiBaseUrl", "apiKey", "apiKeyEnvar"].map(
    (key) => config.at(key).text,
  );
  const model = rest.replace(/^(?:chat|responses)(?::|$)/, "") || config.at("model").text;
  const keyName = ownVariable ?? (config.at("apiKeyRequired").value !== false && variable);
  const baseUrl = (host ? `https://${host}/v1` : (ownUrl ?? usual)).replace(/\/+$/, "");
  return model ? { name, model, baseUrl, key: ownKey ?? (keyName ? `{{env.${keyName}}}` : undefined) } : undefined;
}

export async function openAiTarget(provider: Provider, context: ProviderContext): Promise<Target | undefined> {
  const service = serviceOf(provider);
  if (!service) return undefined;
  const { config, entry } = provider;
  const { folder, notes } = context;
  noteOtherKeys(config, [...ADDRESS_KEYS, ...BODY_KEYS, "tools", "passthrough", "omitDefaults"], notes);
  if (/:responses:|^ollama/.test(provider.id)) notes(entry.note("It is called through the chat completions API."));
  const hasDefaults = config.at("omitDefaults").value !== true && !REASONS.test(service.model);
  const settings: JsonObject = hasDefaults ? { temperature: 0, max_tokens: 1024 } : {};
  for (const key of BODY_KEYS.filter((each) => config.at(each).isSet))
    settings[key] = (await dataOf(folder, config.at(key))).value ?? null;
  const tools = (await itemsOf(folder, config.at("tools"))).map((tool) => {
    if (!isJsonObject(tool.value)) throw tool.obstacle("Write the tool out, or put it in a JSON or YAML file.");
    return tool.value;
  });
  if (tools.length > 0)
    notes(config.at("tools").note("Only a reply's text is scored. Check its tool calls with tool_correctness."));
  const template = new RequestTemplate(context.env, context.columnOf);
  const headers = [
    ["Authorization", service.key && `Bearer ${service.key}`],
    ["OpenAI-Organization", config.at("organization").text],
    ...config.at("headers").keys.map((name) => [name, config.at("headers").at(name).text]),
  ].flatMap(([name = "", value]) => (value ? [{ name, value: template.text(value, entry) }] : []));
  const passthrough = config.at("passthrough").value as JsonObject;
  const body = { model: service.model, messages: [], ...settings, ...(tools.length > 0 && { tools }), ...passthrough };
  return {
    connector: {
      url: `${template.text(service.baseUrl, entry)}/chat/completions`,
      headers: headers.filter(
        ({ name }, index) =>
          headers.findLastIndex((other) => other.name.toLowerCase() === name.toLowerCase()) === index,
      ),
      body: template.json(body, config).replace('"messages": []', '"messages": "{{chat_messages}}"'),
      response: {
        actual_output: "choices[0].message.content",
        ...(tools.length > 0 && { tools_called: "choices[0].message.tool_calls" }),
      },
    },
    columns(prompt, scope) {
      const messages = messagesIn(prompt, entry) ?? [{ role: "user", content: prompt }];
      const asked = messages.findLast((message) => isJsonObject(message) && message.role === "user") as
        | JsonObject
        | undefined;
      return { input: asText(asked?.content ?? prompt), chat_messages: messages, ...template.columns(scope) };
    },
  };
}

/** Where no prompt is a chat, the body sends the input itself, so that editing a case's question changes the request. */
export function dropPlainChats(connector: ConnectorDefinitionInput, cases: JsonObject[]): void {
  const asked = (content: Json = ""): string => JSON.stringify([{ role: "user", content }]);
  if (!cases.every(({ input, chat_messages }) => JSON.stringify(chat_messages) === asked(input))) return;
  for (const columns of cases) delete columns.chat_messages;
  connector.body = connector.body?.replace('"{{chat_messages}}"', asked("{{input}}"));
}

function messagesIn(prompt: string, entry: Entry): Json[] | undefined {
  try {
    const value = prompt.trim().startsWith("- role:") ? parseYamlFile("The prompt", prompt).value : parseJson(prompt);
    return Array.isArray(value) ? value : undefined;
  } catch (error) {
    throw error instanceof AppError ? entry.obstacle(error.message) : error;
  }
}

/** The grader that `defaultTest.options.provider` names. Without one, promptfoo asks OpenAI. */
export function judgeOf(
  written: Entry,
  needsEmbeddings: boolean,
  { env, notes }: ProviderContext,
): SuiteInput["judge"] {
  const isByKind = ["text", "embedding"].some((kind) => written.at(kind).isSet);
  const provider = providerOf(isByKind ? written.at("text") : written);
  const embedder = written.at("embedding").isSet ? providerOf(written.at("embedding")).id : "";
  const embedding_model = needsEmbeddings
    ? embedder.replace(/^\w+:(?:embeddings?:)?/, "") || "text-embedding-3-large"
    : undefined;
  const claude = /^anthropic:(?:messages:)?(.+)/.exec(provider.id)?.[1];
  if (claude && !needsEmbeddings)
    return { provider: "anthropic", model: claude, api_key: withEnvironment("{{env.ANTHROPIC_API_KEY}}", env) };
  const service = serviceOf(provider);
  if (!service)
    notes(
      (provider.entry.isSet ? provider.entry : written).note(
        `The judge is OpenAI's ${USUAL_JUDGE}. Change it in the suite if you use another.`,
      ),
    );
  const { name, model, baseUrl, key } =
    service ?? (serviceOf({ ...provider, id: `openai:${USUAL_JUDGE}`, config: written.at("none") }) as Service);
  const isOpenAi = name === "openai" && baseUrl === SERVICES.get(name)?.[1];
  return {
    provider: isOpenAi ? "openai" : "openai_compatible",
    model: withEnvironment(model, env),
    base_url: withEnvironment(baseUrl, env),
    api_key: key && withEnvironment(key, env),
    embedding_model,
  };
}

import type { IncomingHttpHeaders } from "node:http";

interface WireRequest {
  url: URL;
  headers: IncomingHttpHeaders;
  // biome-ignore lint/suspicious/noExplicitAny: each provider's body has a shape of its own.
  body: any;
}

export interface WireReply {
  status: number;
  headers?: Record<string, string>;
  body?: unknown;
}

export interface JudgeRequest extends WireRequest {
  model: string;
  system: string;
  prompt: string;
  /** The schema, if it came as structured output. */
  schema: WireRequest["body"];
}

export interface FakeReply {
  text: string;
  finish?: "stop" | "length" | "refused";
  /** In OpenAI's form, sent only if they were asked for. */
  logprobs?: { token: string; logprob: number; top_logprobs: { token: string; logprob: number }[] }[];
  inputTokens?: number;
}

interface Dialect {
  serves(path: string): boolean;
  authenticate(request: WireRequest, key: string): WireReply | null;
  read(request: WireRequest): Omit<JudgeRequest, keyof WireRequest>;
  refuse(request: JudgeRequest): WireReply | null;
  write(request: JudgeRequest, reply: FakeReply): unknown;
  embed(request: WireRequest): WireReply;
}

const INPUT_TOKENS = 100;
const OUTPUT_TOKENS = 20;

/** Counts of the letters a to z, so that a test can work out a cosine separately. */
function letterCounts(text: string): number[] {
  return [..."abcdefghijklmnopqrstuvwxyz"].map((letter) => text.toLowerCase().split(letter).length - 1);
}

function textOf(content: string | { text: string }[] = ""): string {
  return typeof content === "string" ? content : content.map((part) => part.text).join("");
}

/** Strict mode takes only objects that are closed and require every property. */
function isStrict(schema: JudgeRequest["schema"]): boolean {
  if (typeof schema !== "object" || schema === null) return true;
  const names = Object.keys(schema.type === "object" ? schema.properties : {});
  const isClosed = schema.additionalProperties === false && names.every((name) => schema.required?.includes(name));
  return (schema.type !== "object" || isClosed) && Object.values(schema).every(isStrict);
}

function openAiError(status: number, code: string, message: string, param: string | null = null): WireReply {
  return { status, body: { error: { type: "invalid_request_error", code, message, param } } };
}

const chatCompletions: Dialect = {
  serves: (path) => /\/(v1|deployments\/[^/]+)\/(chat\/completions|embeddings)$/.test(path),
  authenticate({ url, headers }, key) {
    const given = url.pathname.startsWith("/openai/") ? headers["api-key"] : headers.authorization?.slice(7);
    return given === key ? null : openAiError(401, "invalid_api_key", `Incorrect API key provided: ${given}.`);
  },
  read({ body }) {
    const said = (role: string) =>
      textOf(body.messages.find((message: { role: string }) => message.role === role)?.content);
    return {
      model: body.model,
      system: said("system"),
      prompt: said("user"),
      schema: body.response_format?.json_schema?.schema,
    };
  },
  refuse({ url, model, body, schema }) {
    if (url.pathname.includes("/deployments/") && !url.searchParams.has("api-version")) {
      return openAiError(404, "404", "Resource not found");
    }
    const unsupported = model.includes("reasoning")
      ? ["max_tokens", "temperature", "top_p", "logprobs"]
      : ["reasoning_effort"];
    const param = unsupported.find((name) => name in body);
    if (param) return openAiError(400, "unsupported_parameter", `Unsupported parameter: '${param}'.`, param);
    if (schema && model.includes("plain")) return { status: 400, body: { error: "response_format type must be text" } };
    return isStrict(schema) ? null : openAiError(400, "invalid_json_schema", "Invalid schema.", "response_format");
  },
  write({ model, body }, { text, finish = "stop", logprobs, inputTokens = INPUT_TOKENS }) {
    const message = finish === "refused" ? { content: null, refusal: text } : { content: text };
    const choice = {
      index: 0,
      message: { role: "assistant", ...message },
      finish_reason: finish === "length" ? "length" : "stop",
      logprobs: body.logprobs && logprobs ? { content: logprobs } : null,
    };
    const usage = {
      prompt_tokens: inputTokens,
      completion_tokens: OUTPUT_TOKENS,
      total_tokens: inputTokens + OUTPUT_TOKENS,
    };
    return { id: "chatcmpl-1", object: "chat.completion", created: 1, model, choices: [choice], usage };
  },
  embed({ body }) {
    const data = body.input.map((text: string, index: number) => ({ index, embedding: letterCounts(text) }));
    return { status: 200, body: { data, usage: { prompt_tokens: INPUT_TOKENS, total_tokens: INPUT_TOKENS } } };
  },
};

function anthropicError(status: number, type: string, message: string): WireReply {
  return { status, body: { type: "error", error: { type, message } } };
}

const anthropic: Dialect = {
  serves: (path) => path === "/v1/messages",
  authenticate: ({ headers }, key) =>
    headers["x-api-key"] === key ? null : anthropicError(401, "authentication_error", "invalid x-api-key"),
  read: ({ body }) => ({
    model: body.model,
    system: textOf(body.system),
    prompt: textOf(body.messages[0].content),
    schema: body.output_config?.format?.schema ?? body.tools?.[0]?.input_schema,
  }),
  refuse({ model, headers, body, schema }) {
    const sampling = ["temperature", "top_p", "top_k", "logprobs"].find((name) => name in body);
    const problem =
      (!headers["anthropic-version"] && "anthropic-version: header is required") ||
      (!body.max_tokens && "max_tokens: Field required") ||
      (sampling && `${sampling}: Extra inputs are not permitted`) ||
      (schema && model.includes("plain") && "output_config.format: This model does not support structured outputs");
    return problem ? anthropicError(400, "invalid_request_error", problem) : null;
  },
  write({ model, body }, { text, finish = "stop", inputTokens = INPUT_TOKENS }) {
    const tool = finish === "stop" && body.tools?.[0];
    const block = tool
      ? { type: "tool_use", id: "toolu_1", name: tool.name, input: JSON.parse(text) }
      : { type: "text", text };
    const stop_reason = tool ? "tool_use" : { stop: "end_turn", length: "max_tokens", refused: "refusal" }[finish];
    const usage = { input_tokens: inputTokens, output_tokens: OUTPUT_TOKENS };
    return { id: "msg_1", type: "message", role: "assistant", model, content: [block], stop_reason, usage };
  },
  embed: () => anthropicError(404, "not_found_error", "Not found"),
};

function geminiError(message: string, details: unknown[] = []): WireReply {
  return { status: 400, body: { error: { code: 400, status: "INVALID_ARGUMENT", message, details } } };
}

const gemini: Dialect = {
  serves: (path) => /^\/v1beta\/models\/[^/]+:(generateContent|embedContent|batchEmbedContents)$/.test(path),
  authenticate: ({ headers }, key) =>
    headers["x-goog-api-key"] === key ? null : geminiError("API key not valid.", [{ reason: "API_KEY_INVALID" }]),
  read: ({ url, body }) => ({
    model: url.pathname.split(/[/:]/)[3] ?? "",
    system: textOf(body.systemInstruction?.parts),
    prompt: textOf(body.contents[0].parts),
    schema: body.generationConfig?.responseJsonSchema,
  }),
  refuse: ({ model, schema }) =>
    schema && model.includes("plain") ? geminiError("JSON mode is not enabled for this model") : null,
  write({ model }, { text, finish = "stop", inputTokens = INPUT_TOKENS }) {
    if (finish === "refused") return { promptFeedback: { blockReason: "PROHIBITED_CONTENT" } };
    const content = { role: "model", parts: [{ text: "Weighing it up.", thought: true }, { text }] };
    return {
      candidates: [{ content, finishReason: finish === "length" ? "MAX_TOKENS" : "STOP" }],
      usageMetadata: { promptTokenCount: inputTokens, candidatesTokenCount: OUTPUT_TOKENS - 5, thoughtsTokenCount: 5 },
      modelVersion: model,
    };
  },
  embed({ body }) {
    const vector = ({ content }: WireRequest["body"]) => ({ values: letterCounts(textOf(content.parts)) });
    return {
      status: 200,
      body: body.requests ? { embeddings: body.requests.map(vector) } : { embedding: vector(body) },
    };
  },
};

export const DIALECTS: Dialect[] = [chatCompletions, anthropic, gemini];

import { fieldOf, textOf, type Value } from "../../exact-json.ts";
import { among, type Dialect, ERROR_RULES, type Selector, typed } from "./dialect.ts";

const difyEvent = (...kinds: string[]): Selector => among("event", ...kinds);
const DONE = { where: "@=='[DONE]'" };

/** With several choices, each event carries a piece of any one of them. */
const FIRST = "[?(!@.index || @.index==0)]";

/** A streamed choice has a `delta` where a whole one has a `message`. */
export function openAiChat(holder: "delta" | "message"): Dialect {
  const at = `choices${holder === "delta" ? FIRST : "[0]"}.${holder}`;
  const finished = (...reasons: string[]): Selector => ({
    where: `(${among("choices[0].finish_reason", ...reasons).where}) && (!@.choices[0].index || @.choices[0].index==0)`,
  });
  return {
    name: "openai_chat",
    signs: [{ where: "@.choices[0].delta || @.choices[0].text || @.object=='chat.completion.chunk'" }],
    text: [
      { path: `${at}.content` },
      { path: `${at}.content[?(@.type=='text')].text` },
      { path: at.replace(holder, "text") },
    ],
    reasoning: ["reasoning_content", "reasoning", "content[*].thinking[*].text"].map((name) => ({
      path: `${at}.${name}`,
      // Some gateways send the same thoughts under two names.
      mode: "fallback",
    })),
    refusal: [{ path: `${at}.refusal` }, finished("content_filter", "sensitive")],
    cut_off: [finished("length", "model_length")],
    tool_calls: [
      {
        each: `${at}.tool_calls[*]`,
        id: "id",
        index: "index",
        name: "function.name",
        arguments: "function.arguments",
        mode: "append",
      },
      { each: `${at}.function_call`, name: "name", arguments: "arguments", mode: "append" },
    ],
    sources: [{ path: "search_results[*]" }],
    usage: [{ path: "usage" }],
    model: [{ path: "model" }],
    error: [...ERROR_RULES, finished("error", "abort", "network_error", "insufficient_system_resource")],
    end: [DONE],
  };
}

/** The tools that OpenAI runs itself, and where each has its arguments. */
const HOSTED_TOOLS = {
  web_search: "action",
  file_search: "queries",
  code_interpreter: "code",
  image_generation: "revised_prompt",
  computer: "action",
  local_shell: "action",
  shell: "action",
  apply_patch: "operation",
};

/** The tool calls among a response's output items. Listing an MCP server's tools is no call. */
export function responseItems(items: (filter: string) => Selector & { each: string }): Pick<Dialect, "tool_calls"> {
  const types = [
    "function_call",
    "mcp_call",
    "custom_tool_call",
    ...Object.keys(HOSTED_TOOLS).map((name) => `${name}_call`),
  ];
  const all = items(typed(...types).where);
  return { tool_calls: [{ ...all, describe: describeItem }] };
}

function describeItem(item: Value): [name: string, given: Value | undefined] {
  const hosted = Object.entries(HOSTED_TOOLS).find(([name]) => fieldOf(item, "type") === `${name}_call`);
  if (hosted) return [hosted[0], fieldOf(item, hosted[1])];
  return [textOf(fieldOf(item, "name") ?? ""), fieldOf(item, "arguments") ?? fieldOf(item, "input")];
}

/** What a finished response at `at` says beside its text. */
export function responsesOutcome(at: string): Required<Pick<Dialect, "refusal" | "cut_off" | "sources">> {
  const output = `$${at.slice(1)}.output[*]`;
  return {
    refusal: [{ where: `${at}.incomplete_details.reason=='content_filter'` }],
    cut_off: [{ where: `${at}.incomplete_details.reason=='max_output_tokens'` }],
    sources: [{ path: `${output}.results[*]` }, { path: `${output}.content[*].annotations[?(@.url)]` }],
  };
}

const ITEM_DONE = typed("response.output_item.done");

const openAiResponses: Dialect = {
  name: "openai_responses",
  signs: [
    typed(
      "response.created",
      "response.output_text.delta",
      "response.output_item.done",
      "response.completed",
      "response.incomplete",
      "response.failed",
    ),
  ],
  text: [
    { ...typed("response.output_text.delta"), path: "delta", part: "item_id" },
    {
      where: "@.type=='response.output_text.done' && @.content_index==0",
      path: "text",
      part: "item_id",
      mode: "replace",
    },
    {
      where: "@.type=='response.output_item.done' && @.item.type=='message' && @.item.phase!='commentary'",
      path: "item.content[*].text",
      mode: "fallback",
    },
  ],
  partsApart: true,
  asides: [{ where: "@.item.phase=='commentary'", part: "item.id", keep: true }],
  reasoning: [
    {
      ...typed("response.reasoning_summary_text.delta", "response.reasoning_text.delta"),
      path: "delta",
      part: "summary_index",
    },
  ],
  ...responseItems((filter) => ({ ...ITEM_DONE, each: `[?(${filter})]` })),
  ...responsesOutcome("@.response"),
  refusal: [{ ...typed("response.refusal.delta"), path: "delta" }, ...responsesOutcome("@.response").refusal],
  usage: [{ path: "response.usage" }],
  model: [{ path: "response.model" }],
  error: [
    { ...typed("response.failed"), path: "response.error" },
    { ...among("response.status", "failed", "cancelled"), path: "response.status_details" },
    ...ERROR_RULES,
  ],
  end: [typed("response.completed", "response.incomplete", "response.done")],
};

export const ANTHROPIC_TOOLS = ["tool_use", "server_tool_use", "mcp_tool_use"];

const anthropic: Dialect = {
  name: "anthropic",
  signs: [{ where: "@.type=='message_start' && @.message.role || @.type=='content_block_delta' || @.content_block" }],
  text: [
    { where: "@.content_block.type=='text'", path: "content_block.text" },
    { where: "@.delta.type=='text_delta'", path: "delta.text" },
  ],
  reasoning: [{ path: "delta.thinking", part: "index" }],
  refusal: [among("delta.stop_reason", "refusal")],
  cut_off: [among("delta.stop_reason", "max_tokens", "model_context_window_exceeded")],
  tool_calls: [
    {
      ...among("content_block.type", ...ANTHROPIC_TOOLS),
      id: "content_block.id",
      index: "index",
      name: "content_block.name",
      arguments: "content_block.input",
    },
    { where: "@.delta.type=='input_json_delta'", index: "index", arguments: "delta.partial_json", mode: "append" },
  ],
  sources: [{ path: "delta.citation" }],
  usage: [{ path: "message.usage" }, { path: "usage" }],
  model: [{ path: "message.model" }],
  error: ERROR_RULES,
  end: [typed("message_stop"), { event: "message_stop" }],
};

const geminiFinished = (...reasons: string[]): Selector => among("candidates[0].finishReason", ...reasons);
const GEMINI_BLOCKED = { where: "@.promptFeedback.blockReason" };

export const GEMINI: Dialect = {
  name: "gemini",
  signs: [{ where: "@.candidates[0].content.parts || @.candidates[0].finishReason || @.promptFeedback" }],
  text: [{ path: `candidates${FIRST}.content.parts[?(!@.thought)].text` }],
  reasoning: [{ path: `candidates${FIRST}.content.parts[?(@.thought)].text` }],
  refusal: [
    GEMINI_BLOCKED,
    geminiFinished("SAFETY", "RECITATION", "PROHIBITED_CONTENT", "BLOCKLIST", "SPII", "LANGUAGE", "MODEL_ARMOR"),
    geminiFinished("IMAGE_SAFETY", "IMAGE_RECITATION", "IMAGE_PROHIBITED_CONTENT"),
  ],
  cut_off: [geminiFinished("MAX_TOKENS", "OTHER")],
  tool_calls: [{ each: `candidates${FIRST}.content.parts[*].functionCall`, name: "name", arguments: "args" }],
  sources: [{ path: `candidates${FIRST}.groundingMetadata.groundingChunks[*].*` }],
  usage: [{ path: "usageMetadata" }],
  model: [{ path: "modelVersion" }],
  error: [
    ...ERROR_RULES,
    { ...geminiFinished("MALFORMED_FUNCTION_CALL", "UNEXPECTED_TOOL_CALL"), path: "candidates[0].finishReason" },
  ],
  end: [
    { where: "@.candidates[0].finishReason && @.candidates[0].finishReason!='FINISH_REASON_UNSPECIFIED'" },
    GEMINI_BLOCKED,
  ],
  // Some models put a finish reason in every event.
  unsure: [{ where: "@.candidates" }],
};

const VERCEL_FINISH = {
  refusal: [among("finishReason", "content-filter")],
  cut_off: [among("finishReason", "length")],
};
const VERCEL_FAILED = { ...among("finishReason", "error"), path: "finishReason" };

const vercelUi: Dialect = {
  name: "vercel_ui",
  signs: [
    typed("text-start", "text-delta", "start-step", "reasoning-delta", "tool-input-available"),
    { where: "@.errorText" },
  ],
  text: [{ ...typed("text-delta"), path: "delta", part: "id" }],
  breaks: [typed("finish-step")],
  reasoning: [{ ...typed("reasoning-delta"), path: "delta", part: "id" }],
  ...VERCEL_FINISH,
  tool_calls: [
    { ...typed("tool-input-available", "tool-input-error"), id: "toolCallId", name: "toolName", arguments: "input" },
  ],
  sources: [{ ...typed("source-url", "source-document"), path: "$" }],
  usage: [{ path: "messageMetadata" }, { path: "messageMetadata.usage" }, { path: "messageMetadata.totalUsage" }],
  model: [{ path: "messageMetadata.model" }],
  error: [{ ...typed("error"), path: "errorText" }, typed("abort"), VERCEL_FAILED],
  end: [typed("finish"), DONE],
};

/** Known by its lines, whose codes are the events' names. */
export const VERCEL_DATA: Dialect = {
  name: "vercel_data",
  text: [{ event: "0", path: "$" }],
  breaks: [{ event: "e", where: "!@.isContinued" }],
  reasoning: [{ event: "g", path: "$" }],
  refusal: VERCEL_FINISH.refusal,
  cut_off: VERCEL_FINISH.cut_off.map((rule) => ({ ...rule, event: "d" })),
  tool_calls: [{ event: "9", id: "toolCallId", name: "toolName", arguments: "args" }],
  sources: [{ event: "h", path: "$" }],
  usage: [
    { event: "e", path: "usage", mode: "add" },
    { event: "d", path: "usage" },
  ],
  error: [{ event: "3" }, VERCEL_FAILED],
};

const difyReplace = { ...difyEvent("message_replace"), path: "answer", mode: "replace" } as const;

const difyChat: Dialect = {
  name: "dify",
  signs: [{ where: "@.event=='message' && @.answer" }, difyEvent("message_end", "message_replace", "agent_thought")],
  text: [{ ...difyEvent("message"), path: "answer" }, difyReplace],
  tool_calls: [
    {
      ...difyEvent("agent_thought"),
      id: "id",
      name: "tool",
      name_separator: ";",
      arguments: "tool_input",
      keyed: true,
    },
  ],
  sources: [{ ...difyEvent("message_end"), path: "metadata.retriever_resources[*]" }],
  usage: [
    { ...difyEvent("workflow_finished"), path: "data" },
    { ...difyEvent("message_end"), path: "metadata.usage" },
  ],
  error: [difyEvent("error"), { where: "@.event=='workflow_finished' && @.data.status=='failed'", path: "data.error" }],
  end: [difyEvent("message_end")],
};

/** An agent repeats its whole answer in one closing `message`. */
const difyAgent: Dialect = {
  ...difyChat,
  signs: [difyEvent("agent_message")],
  text: [{ ...difyEvent("agent_message"), path: "answer" }, difyReplace],
};

const difyWorkflow: Dialect = {
  ...difyChat,
  signs: [difyEvent("workflow_started", "workflow_finished", "text_chunk")],
  text: [
    ...difyChat.text,
    { ...difyEvent("text_chunk"), path: "data.text", mode: "fallback" },
    { ...difyEvent("workflow_finished"), path: "data.outputs.*", mode: "fallback" },
  ],
  end: [difyEvent("workflow_finished")],
};

const TEXT_BLOCKS = "content[?(@.type=='text')].text";

/** The rules for a LangChain message at `at`, in the events that `selector` picks. */
function langChainText(selector: Selector, at: string, mode: "append" | "replace"): Dialect["text"] {
  return ["content", TEXT_BLOCKS].map((path) => ({ ...selector, path: `${at}.${path}`, part: `${at}.id`, mode }));
}

function langChainReasoning(selector: Selector, at: string): Dialect["text"] {
  const paths = ["additional_kwargs.reasoning_content", "content[*].thinking", "content[*].reasoning"];
  return paths.map((path) => ({ ...selector, path: `${at}.${path}`, mode: "fallback" }));
}

function langChainTools(selector: Selector, at: string): NonNullable<Dialect["tool_calls"]> {
  const call = { ...selector, id: "id", name: "name", arguments: "args" };
  const chunks = `@${at.slice(1)}.tool_call_chunks[0]`;
  return [
    { ...call, each: `${at}.tool_call_chunks[*]`, index: "index", mode: "append" },
    { ...call, each: `${at}.tool_calls[*]`, where: `!${chunks}` },
  ];
}

const langServe: Dialect = {
  name: "langserve",
  signs: [{ event: "data" }],
  text: [
    { event: "data", path: "$" },
    { event: "data", path: "content" },
    { event: "data", path: TEXT_BLOCKS },
    { event: "data", path: "answer", mode: "fallback" },
    { event: "data", path: "output", mode: "fallback" },
  ],
  reasoning: langChainReasoning({ event: "data" }, "$"),
  tool_calls: langChainTools({ event: "data" }, "$"),
  sources: [{ event: "data", path: "context[*]" }],
  usage: [{ event: "data", path: "usage_metadata", mode: "add" }],
  model: [{ event: "data", path: "response_metadata.model_name" }],
  error: [{ event: "error" }],
  end: [{ event: "end" }],
};

function fromModel(event: string | string[], at: string): Selector {
  const message = `@${at.slice(1)}`;
  const kinds = ["ai", "AIMessage", "AIMessageChunk"].map((kind) => `${message}.type=='${kind}'`);
  return {
    event,
    where: [...kinds, `${message}.role=='assistant'`, `!${message}.type && !${message}.role`].join(" || "),
  };
}

const SNAPSHOTS = ["messages/partial", "messages/complete"];

/** Every node's model output is streamed, so the answer is the last message that has text. */
const langGraph: Dialect = {
  name: "langgraph",
  signs: [
    { event: ["messages", ...SNAPSHOTS], where: "@[0]" },
    { event: "values", where: "@.messages" },
  ],
  text: [
    ...langChainText(fromModel("messages", "$[0]"), "$[0]", "append"),
    ...langChainText(fromModel(SNAPSHOTS, "$[-1]"), "$[-1]", "replace"),
    ...langChainText(fromModel("values", "$.messages[-1]"), "$.messages[-1]", "replace"),
  ],
  keep: "last_part",
  reasoning: langChainReasoning({ event: "messages" }, "$[0]"),
  tool_calls: [
    ...langChainTools({ event: "messages" }, "$[0]"),
    { event: SNAPSHOTS, each: "[*].tool_calls[*]", id: "id", name: "name", arguments: "args" },
    { event: "values", each: "messages[-1].tool_calls[*]", id: "id", name: "name", arguments: "args" },
    { event: "tools", where: "@.event=='on_tool_start'", id: "toolCallId", name: "name", arguments: "input" },
  ],
  usage: [
    { event: "messages", path: "[0].usage_metadata", mode: "add" },
    { event: SNAPSHOTS, path: "[-1].usage_metadata" },
    { event: "values", path: "messages[-1].usage_metadata" },
  ],
  model: [{ path: "[0].response_metadata.model_name" }, { path: "messages[-1].response_metadata.model_name" }],
  error: [{ event: "error" }],
};

export const OLLAMA: Dialect = {
  name: "ollama",
  signs: [{ where: "(@.done==true || @.done==false) && (@.message.content || @.message.role || @.response)" }],
  text: [{ path: "message.content" }, { path: "response" }],
  reasoning: [{ path: "message.thinking" }, { path: "thinking" }],
  cut_off: [among("done_reason", "length")],
  tool_calls: [{ each: "message.tool_calls[*].function", name: "name", arguments: "arguments" }],
  usage: [{ where: "@.done==true", path: "$" }],
  model: [{ path: "model" }],
  error: ERROR_RULES,
  end: [{ where: "@.done==true" }],
};

/** In the order in which they are tried. Variants of one dialect share its name, and the most general comes last. */
export const VENDOR_DIALECTS: Dialect[] = [
  openAiChat("delta"),
  openAiResponses,
  anthropic,
  GEMINI,
  vercelUi,
  difyWorkflow,
  difyAgent,
  difyChat,
  langGraph,
  langServe,
  OLLAMA,
  VERCEL_DATA,
];

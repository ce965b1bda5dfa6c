import type { Dialect, Selector } from "./dialect.ts";

const typed = (...types: string[]): Selector => ({ where: types.map((type) => `@.type=='${type}'`).join(" || ") });
const difyEvent = (...kinds: string[]): Selector => ({ where: kinds.map((kind) => `@.event=='${kind}'`).join(" || ") });

export const ERROR_RULES = [
  { where: "@.error && @.error!=''", path: "error" },
  { event: "error" },
  { where: "@.type=='error' || @.object=='error'" },
];
const DONE = { where: "@=='[DONE]'" };

/** With several choices, each event carries a piece of any one of them. */
const FIRST = "[?(@.index==0 || !@.index)]";

const openAiChat: Dialect = {
  name: "openai_chat",
  signs: [{ where: "@.choices[0].delta || @.choices[0].text || @.object=='chat.completion.chunk'" }],
  text: [
    { path: `choices${FIRST}.delta.content` },
    { path: `choices${FIRST}.delta.content[?(@.type=='text')].text` },
    { path: `choices${FIRST}.text` },
  ],
  refusal: [{ path: `choices${FIRST}.delta.refusal` }],
  tool_calls: [
    {
      each: `choices${FIRST}.delta.tool_calls[*]`,
      id: "id",
      index: "index",
      name: "function.name",
      arguments: "function.arguments",
      mode: "append",
    },
  ],
  usage: [{ path: "usage" }],
  model: [{ path: "model" }],
  error: [...ERROR_RULES, { where: "@.choices[0].finish_reason=='error'" }],
  end: [DONE],
};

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
  text: [{ ...typed("response.output_text.delta"), path: "delta" }],
  refusal: [{ ...typed("response.refusal.delta"), path: "delta" }],
  tool_calls: [
    {
      where: "@.type=='response.output_item.done' && @.item.type=='function_call'",
      id: "item.call_id",
      name: "item.name",
      arguments: "item.arguments",
    },
  ],
  usage: [{ path: "response.usage" }],
  model: [{ path: "response.model" }],
  error: [{ ...typed("response.failed"), path: "response.error" }, ...ERROR_RULES],
  end: [typed("response.completed", "response.incomplete")],
};

const anthropic: Dialect = {
  name: "anthropic",
  signs: [{ where: "@.type=='message_start' && @.message.role || @.type=='content_block_delta' || @.content_block" }],
  text: [
    { where: "@.content_block.type=='text'", path: "content_block.text" },
    { where: "@.delta.type=='text_delta'", path: "delta.text" },
  ],
  refusal: [{ where: "@.delta.stop_reason=='refusal'" }],
  tool_calls: [
    {
      where:
        "@.content_block.type=='tool_use' || @.content_block.type=='server_tool_use' || @.content_block.type=='mcp_tool_use'",
      id: "content_block.id",
      index: "index",
      name: "content_block.name",
      arguments: "content_block.input",
    },
    { where: "@.delta.type=='input_json_delta'", index: "index", arguments: "delta.partial_json", mode: "append" },
  ],
  usage: [{ path: "message.usage" }, { path: "usage" }],
  model: [{ path: "message.model" }],
  error: ERROR_RULES,
  end: [typed("message_stop"), { event: "message_stop" }],
};

const gemini: Dialect = {
  name: "gemini",
  signs: [{ where: "@.candidates[0].content || @.candidates[0].finishReason || @.promptFeedback" }],
  text: [{ path: `candidates${FIRST}.content.parts[?(!@.thought)].text` }],
  refusal: [{ where: "@.promptFeedback.blockReason || @.candidates[0].finishReason=='SAFETY'" }],
  tool_calls: [{ each: `candidates${FIRST}.content.parts[*].functionCall`, name: "name", arguments: "args" }],
  usage: [{ path: "usageMetadata" }],
  model: [{ path: "modelVersion" }],
  error: ERROR_RULES,
};

const vercelUi: Dialect = {
  name: "vercel_ui",
  signs: [
    typed("text-start", "text-delta", "start-step", "reasoning-delta", "tool-input-available"),
    { where: "@.errorText" },
  ],
  text: [{ ...typed("text-delta"), path: "delta", part: "id" }],
  tool_calls: [{ ...typed("tool-input-available"), id: "toolCallId", name: "toolName", arguments: "input" }],
  usage: [{ path: "messageMetadata" }, { path: "messageMetadata.usage" }, { path: "messageMetadata.totalUsage" }],
  model: [{ path: "messageMetadata.model" }],
  error: [{ ...typed("error"), path: "errorText" }, typed("abort")],
  end: [typed("finish"), DONE],
};

const difyReplace = { ...difyEvent("message_replace"), path: "answer", mode: "replace" } as const;

const difyChat: Dialect = {
  name: "dify",
  signs: [{ where: "@.event=='message' && @.answer" }, difyEvent("message_end", "message_replace", "agent_thought")],
  text: [{ ...difyEvent("message"), path: "answer" }, difyReplace],
  tool_calls: [{ ...difyEvent("agent_thought"), id: "id", name: "tool", name_separator: ";", arguments: "tool_input" }],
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
  tool_calls: langChainTools({ event: "data" }, "$"),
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

const ollama: Dialect = {
  name: "ollama",
  signs: [{ where: "(@.done==true || @.done==false) && (@.message.content || @.message.role || @.response)" }],
  text: [{ path: "message.content" }, { path: "response" }],
  tool_calls: [{ each: "message.tool_calls[*].function", name: "name", arguments: "arguments" }],
  usage: [{ where: "@.done==true", path: "$" }],
  model: [{ path: "model" }],
  error: ERROR_RULES,
  end: [{ where: "@.done==true" }],
};

/** In the order in which they are tried. Variants of one dialect share its name, and the most general comes last. */
export const VENDOR_DIALECTS: Dialect[] = [
  openAiChat,
  openAiResponses,
  anthropic,
  gemini,
  vercelUi,
  difyWorkflow,
  difyAgent,
  difyChat,
  langGraph,
  langServe,
  ollama,
];

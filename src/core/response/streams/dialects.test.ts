import { describe, expect, test } from "vitest";
import { answerIn, ndjson, sse } from "../../../testing/mocks/streams.ts";

const streamed = (body, more = {}) => answerIn(body, { format: "sse", actual_output: "content", ...more });
const chat = (delta, more = {}) => ({ model: "m-1", choices: [{ index: 0, delta }], ...more });
const block = (index, delta) => ["content_block_delta", { type: "content_block_delta", index, delta }];
const parts = (...list) => ({ candidates: [{ content: { parts: list } }] });
const ai = (id, content, more = {}) => [
  "messages",
  [{ type: "AIMessageChunk", id, content, ...more }, { langgraph_node: "agent" }],
];
const CALL = { name: "find", arguments: { q: "x" } };

/** Each stream says "Hello there", calls `find`, and uses 7 and 3 tokens. `end` is its end marker, if it has one. */
const DIALECTS = {
  openai_chat: {
    events: [
      chat({ role: "assistant", content: "", reasoning_content: "Hmm" }),
      chat({ content: "Hello" }),
      { choices: [{ index: 1, delta: { content: "Other choice" } }] },
      chat({ content: " there", tool_calls: [{ index: 0, id: "c1", function: { name: "find", arguments: '{"q"' } }] }),
      chat({ tool_calls: [{ index: 0, function: { arguments: ':"x"}' } }] }),
      { choices: [], usage: { prompt_tokens: 7, completion_tokens: 3 } },
    ],
    end: ["[DONE]"],
    error: { error: { message: "Overloaded" } },
  },
  openai_responses: {
    events: [
      { type: "response.created", response: { error: null } },
      { type: "response.reasoning_summary_text.delta", delta: "Hmm" },
      { type: "response.output_text.delta", delta: "Hello" },
      { type: "response.output_text.delta", delta: " there" },
      { type: "response.output_text.done", text: "Hello there" },
      {
        type: "response.output_item.done",
        item: { type: "function_call", call_id: "c1", name: "find", arguments: '{"q":"x"}' },
      },
    ],
    end: [{ type: "response.completed", response: { usage: { input_tokens: 7, output_tokens: 3 } } }],
    error: { type: "response.failed", response: { error: { message: "Overloaded" } } },
  },
  anthropic: {
    events: [
      [
        "message_start",
        {
          type: "message_start",
          message: {
            role: "assistant",
            usage: { input_tokens: 2, cache_read_input_tokens: 4, cache_creation_input_tokens: 1, output_tokens: 1 },
          },
        },
      ],
      ["ping", { type: "ping" }],
      block(0, { type: "thinking_delta", thinking: "Hmm" }),
      block(1, { type: "text_delta", text: "Hello there" }),
      [
        "content_block_start",
        {
          type: "content_block_start",
          index: 2,
          content_block: { type: "tool_use", id: "c1", name: "find", input: {} },
        },
      ],
      block(2, { type: "input_json_delta", partial_json: '{"q":' }),
      block(2, { type: "input_json_delta", partial_json: '"x"}' }),
      ["message_delta", { type: "message_delta", usage: { output_tokens: 3 } }],
    ],
    end: [["message_stop", { type: "message_stop" }]],
    error: ["error", { type: "error", error: { type: "overloaded_error", message: "Overloaded" } }],
  },
  gemini: {
    events: [
      parts({ text: "Hmm", thought: true }, { text: "Hello" }),
      {
        ...parts({ text: " there" }, { functionCall: { name: "find", args: { q: "x" } } }),
        usageMetadata: { promptTokenCount: 7, candidatesTokenCount: 2, thoughtsTokenCount: 1 },
      },
    ],
    end: [{ candidates: [{ finishReason: "STOP" }] }],
    error: { error: { code: 503, message: "Overloaded" } },
  },
  vercel_ui: {
    events: [
      { type: "start" },
      { type: "reasoning-delta", id: "r", delta: "Hmm" },
      { type: "text-delta", id: "a", delta: "Hel" },
      { type: "text-delta", id: "b", delta: " there" },
      { type: "text-delta", id: "a", delta: "lo" },
      { type: "tool-input-available", toolCallId: "c1", toolName: "find", input: { q: "x" } },
    ],
    end: [{ type: "finish", messageMetadata: { usage: { inputTokens: 7, outputTokens: 3 } } }, "[DONE]"],
    error: { type: "error", errorText: "Overloaded" },
  },
  dify: {
    events: [
      ["ping"],
      { event: "agent_thought", id: "t1", tool: "", tool_input: "" },
      { event: "agent_thought", id: "t1", tool: "find", tool_input: '{"q":"x"}' },
      { event: "agent_message", answer: "Hello" },
      { event: "agent_message", answer: " there" },
      { event: "message", answer: "Hello there" },
    ],
    end: [{ event: "message_end", metadata: { usage: { prompt_tokens: 7, completion_tokens: 3 } } }],
    error: { event: "error", status: 500, message: "Overloaded" },
  },
  langserve: {
    events: [
      ["metadata", { run_id: "r" }],
      ["data", "Hello"],
      [
        "data",
        {
          content: " there",
          tool_call_chunks: [{ id: "c1", index: 0, name: "find", args: '{"q":"x"}' }],
          usage_metadata: { input_tokens: 7, output_tokens: 3 },
        },
      ],
    ],
    end: [["end"]],
    error: ["error", { status_code: 500, message: "Overloaded" }],
  },
  langgraph: {
    events: [
      ai("m1", "Let me look.", { tool_call_chunks: [{ id: "c1", index: 0, name: "find", args: '{"q":' }] }),
      ai("m1", "", {
        tool_call_chunks: [{ id: null, index: 0, name: null, args: '"x"}' }],
        usage_metadata: { input_tokens: 3, output_tokens: 1 },
      }),
      ["messages", [{ type: "tool", id: "t1", content: "The tool's result" }, {}]],
      ai("m2", "Hello"),
      [
        "messages|sub:1",
        ai("m2", [{ type: "text", text: " there" }], { usage_metadata: { input_tokens: 4, output_tokens: 2 } })[1],
      ],
    ],
    error: ["error", { error: "ValueError", message: "Overloaded" }],
  },
  ollama: {
    events: [
      { message: { role: "assistant", content: "", thinking: "Hmm" }, done: false },
      { message: { content: "Hello" }, done: false },
      { message: { content: " there", tool_calls: [{ function: CALL }] }, done: false },
    ],
    end: [{ message: { content: "" }, done: true, prompt_eval_count: 7, eval_count: 3 }],
    error: { error: "Overloaded" },
  },
};

describe.each(Object.entries(DIALECTS))("%s", (dialect, { events, end = [], error }) => {
  const whole = sse(...events, ...end);
  const expected = {
    actual_output: "Hello there",
    tool_calls: [CALL],
    token_usage: { input_tokens: 7, output_tokens: 3, total_tokens: 10 },
  };

  test("gives text without reasoning, tool calls and usage, whether recognised or named", async () => {
    expect(await streamed(whole)).toMatchObject(expected);
    expect(await streamed(whole, { dialect })).toMatchObject(expected);
    expect((await streamed(whole)).reasoning).toBe(whole.includes("Hmm") ? "Hmm" : null);
  });

  test("reads the same with CRLF, comments and no last blank line", async () => {
    expect(await streamed(`: open\n\n${whole}`.trimEnd().replaceAll("\n", "\r\n"))).toMatchObject(expected);
  });

  test("an error after some text is an error", async () => {
    await expect(streamed(sse(...events, error, ...end))).rejects.toMatchObject({
      code: "stream_error",
      message: expect.stringContaining("Overloaded"),
    });
  });

  test("a cut before the end is an error", async () => {
    const cut = end.length > 0 ? sse(...events) : whole.slice(0, -8);
    await expect(streamed(cut)).rejects.toMatchObject({ code: "stream_cut_off" });
  });
});

test.each([
  ["plain text", sse("Hello", " there", " 42", "[DONE]"), "Hello there 42"],
  ["plain text that looks like JSON", sse("42", ".", "50", " ", "true"), "42.50 true"],
  ["several data lines", "data: one\ndata: two\n\n", "one\ntwo"],
  ["JSON of no vendor", sse({ content: "Grü" }, { content: "ße" }), "Grüße"],
  [
    "typed JSON that repeats its answer",
    sse({ type: "thinking", text: "Hmm" }, { type: "token", text: "Hi" }, { type: "done", text: "Hi" }),
    "Hi",
  ],
  ["JSON that repeats all so far", sse({ text: "H" }, { text: "Hi" }, { text: "Hi you" }), "Hi you"],
  ["JSON that ends with the whole", sse({ text: "Hi" }, { text: " you" }, { text: "Hi you", done: true }), "Hi you"],
  ["laughter", sse({ text: "ha" }, { text: "ha" }, { text: "haha" }), "hahahaha"],
  ["a token sent as a number", sse({ response: "It is " }, { response: 42 }), "It is 42"],
  ["text beside token ids", sse({ token: 7, text: "H" }, { token: 8, text: "i" }), "Hi"],
  ["text before an end token", sse({ token: { text: "Hi" } }, { token: { text: "</s>", special: true } }), "Hi"],
  [
    "text among other kinds of event",
    sse({ event: "start", data: "H" }, { event: "token", data: "Hi" }, { event: "citation", data: "[1]" }),
    "Hi",
  ],
  [
    "a Dify replacement",
    sse({ event: "message", answer: "Rude" }, { event: "message_replace", answer: "Polite" }, { event: "message_end" }),
    "Polite",
  ],
  [
    "a Dify workflow",
    sse(
      { event: "text_chunk", data: { text: "Hi" } },
      { event: "workflow_finished", data: { status: "succeeded", outputs: { text: "Hi" } } },
    ),
    "Hi",
  ],
  [
    "LangGraph snapshots",
    sse(...["H", "Hi"].map((content) => ["messages/partial", [{ type: "ai", id: "m", content }]])),
    "Hi",
  ],
  [
    "LangGraph values",
    sse(
      ["values", { messages: [{ type: "human", content: "Q" }] }],
      [
        "values",
        {
          messages: [
            { type: "human", content: "Q" },
            { type: "ai", content: "Hi" },
          ],
        },
      ],
    ),
    "Hi",
  ],
])("%s is joined", async (_, body, expected) => {
  expect((await streamed(body)).actual_output).toBe(expected);
});

test("NDJSON stays a list, and a dialect joins it", async () => {
  const body = ndjson(...DIALECTS.ollama.events, ...DIALECTS.ollama.end);
  const answer = await answerIn(body, {
    format: "ndjson",
    actual_output: "content",
    custom: { second: "[1].message.content" },
  });
  expect(answer).toMatchObject({
    actual_output: "Hello there",
    custom: { second: "Hello" },
    token_usage: { total_tokens: 10 },
  });
});

test("a stream that is not understood is an error, until its dialect is described", async () => {
  const body = sse(["piece", { v: "Hel" }], ["piece", { v: "lo" }], ["sources", { docs: ["A"] }], ["bye"]);
  await expect(streamed(body)).rejects.toMatchObject({
    code: "no_match",
    message: expect.stringContaining("response.dialect"),
  });
  const own = {
    dialect: { text: [{ event: "piece", path: "v" }], end: [{ event: "bye" }] },
    retrieval_context: "events[*].docs",
  };
  expect(await streamed(body, own)).toMatchObject({ actual_output: "Hello", retrieval_context: ["A"] });
  await expect(streamed(sse(["piece", { v: "Hel" }]), own)).rejects.toMatchObject({ code: "stream_cut_off" });
});

test("a refusal is the answer, and is marked", async () => {
  expect(await streamed(sse(chat({ refusal: "I can" }), chat({ refusal: "not" }), "[DONE]"))).toMatchObject({
    actual_output: "I cannot",
    refusal: true,
  });
});

test("half of a JSON event is never taken for plain text", async () => {
  await expect(streamed('data: {"content":"Hel')).rejects.toMatchObject({ code: "stream_cut_off" });
  const dialect = { text: [{ path: "v" }] };
  await expect(streamed(`${sse({ v: "Hel" })}data: {"v":"l`, { dialect })).rejects.toMatchObject({
    code: "stream_cut_off",
  });
});

test.each([
  ["plain text", sse("Hello", " there", { error: "Overloaded" })],
  ["JSON of no vendor", sse({ text: "Hello" }, { status: "error", message: "Overloaded" })],
  ["a compatible server's chat", sse(chat({ content: "Hello" }), { object: "error", message: "Overloaded" }, "[DONE]")],
  ["a gateway's chat", sse(chat({ content: "Hello" }), { choices: [{ finish_reason: "error" }] }, "[DONE]")],
])("an error in %s is not scored as an answer", async (_, body) => {
  await expect(streamed(body)).rejects.toMatchObject({ code: "stream_error" });
});

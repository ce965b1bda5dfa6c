import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { answerIn, ndjson, sse } from "../../testing/mocks/streams.ts";
import { connectorDefinitionSchema } from "../contracts/connector.ts";
import { suggestMapping } from "../quick/mapping.ts";
import { costOf } from "./cost.ts";
import { jobStatusReader } from "./job-status.ts";
import { compileMapping } from "./mapping.ts";
import { streamedText, streamHasEnded } from "./read-body.ts";
import { splitReasoning } from "./reasoning-tags.ts";

const whole = (value, actual_output = "answer", more = {}) =>
  answerIn(JSON.stringify(value), { actual_output, ...more });
const streamed = (body, more = {}) => answerIn(body, { format: "sse", actual_output: "content", ...more });
const chat = (delta, finish_reason = null) => ({ choices: [{ index: 0, delta, finish_reason }] });
const completion = (message, finish_reason = "stop") => ({ choices: [{ message, finish_reason }] });
const gemini = (parts, finishReason) => ({ candidates: [{ content: { parts }, finishReason }] });
const suggested = async (body, question) => answerIn(body, await suggestMapping(body, undefined, question));
const CHAT = "choices[0].message.content";
const GEMINI = "candidates[0].content.parts[0].text";

describe("reasoning", () => {
  const APART = { actual_output: "Bergen", reasoning: "Maybe Oslo. No.", cut_off: false };

  test.each([
    "<think>Maybe Oslo. No.</think>Bergen",
    "\n<THINKING>\nMaybe Oslo. No.\n</THINKING>\n\nBergen",
    "Maybe Oslo. No.\n</think>\n\nBergen",
    "<|START_THINKING|>Maybe Oslo. No.<|END_THINKING|><|START_RESPONSE|>Bergen<|END_RESPONSE|>",
    "<|begin_of_thought|>\nMaybe Oslo. No.\n<|end_of_thought|>\n<|begin_of_solution|>\nBergen\n<|end_of_solution|>",
    '<think type="deep">Maybe Oslo. No.</think>Bergen',
    "<mm:think>Maybe Oslo. No.</mm:think>Bergen",
    "<scratchpad>Maybe Oslo. No.</scratchpad>Bergen",
    "<|channel>thought\nMaybe Oslo. No.<channel|>Bergen",
    '<details type="reasoning" done="true">\n<summary>Thought for 2 seconds</summary>\nMaybe Oslo. No.\n</details>\nBergen',
    "<details open> <summary> Thinking... </summary>Maybe Oslo. No.</details>Bergen",
    "[THINK]Maybe Oslo. No.[/THINK]Bergen",
    "<|channel|>analysis<|message|>Maybe Oslo. No.<|end|><|start|>assistant<|channel|>final<|message|>Bergen<|return|>",
  ])("is taken out of %j, whole or in any pieces", async (text) => {
    expect(await whole({ answer: text })).toMatchObject(APART);
    expect(await answerIn(text, { format: "text", actual_output: "re:(Oslo|Bergen)" })).toMatchObject(APART);
    const pieces = text.match(/.{1,3}/gs).map((content) => chat({ content }));
    expect(await streamed(sse(...pieces, "[DONE]"))).toMatchObject(APART);
  });

  test("is taken from between an agent's steps", () => {
    expect(splitReasoning("<think>A</think>I will look. <think>B</think>Bergen")).toMatchObject({
      answer: "I will look.\nBergen",
      reasoning: "A\nB",
    });
  });

  test.each([
    ["<think>In <think>A</think> or B</think>Bergen", "Bergen", false],
    ["<think>A <think> tag</think>Bergen\n<think>B</think>Yes", "Bergen\nYes", false],
    ["<think>A</think>I will look.\n<think>Maybe Oslo", "I will look.", true],
  ])("in %j leaves %j", (text, answer, unfinished) =>
    expect(splitReasoning(text)).toMatchObject({ answer, unfinished }),
  );

  test("that never ends leaves an empty answer, marked as cut off", async () => {
    expect(await whole({ answer: "<think>Maybe Oslo" })).toMatchObject({
      actual_output: "",
      reasoning: "Maybe Oslo",
      cut_off: true,
    });
  });

  test.each([
    "Models put it between <think> and </think> tags.",
    "It ends at `</think>`, or with </think> alone.",
    "<details><summary>Terms</summary>30 days</details>",
    "Like this:\n```\n<think>Hmm</think>\n```",
    '{"template": "<think>\\n</think>"}',
    "<result>\n<reasoning>Because</reasoning>\n</result>",
  ])("is not looked for in %j", (text) =>
    expect(splitReasoning(text)).toMatchObject({ answer: text, reasoning: null }),
  );

  test("never changes a text without a tag", () => {
    fc.assert(
      fc.property(fc.string(), (text) => splitReasoning(text).answer === text),
      { seed: 5 },
    );
  });

  const [thought, said] = [{ text: "Maybe Oslo. No.", thought: true }, { text: "Bergen" }];
  const blocks = [
    { type: "thinking", thinking: "Maybe Oslo. No." },
    { type: "text", text: "Bergen" },
  ];
  const message = (phase, text) => ({ type: "message", phase, content: [{ type: "output_text", text }] });
  test.each([
    [completion({ content: "Bergen", reasoning_content: "Maybe Oslo. No." }), CHAT],
    [{ content: blocks, stop_reason: "end_turn" }, "content[-1].text"],
    [{ reply: blocks }, "reply"],
    [gemini([thought, said], "STOP"), GEMINI],
    [gemini([thought, said], "STOP"), "candidates[0].content.parts[*].text"],
    [
      { object: "response", output: [message("commentary", thought.text), message("final_answer", "Bergen")] },
      "output[0].content[0].text",
    ],
    [
      { model: "m", done: true, message: { role: "assistant", content: "Bergen", thinking: thought.text } },
      "message.content",
    ],
    [{ answer: "Bergen", reasoning: thought.text }, "answer"],
  ])("is kept apart in %j", async (body, path) => expect(await whole(body, path)).toMatchObject(APART));

  test("may have a path", async () => {
    expect(await whole({ answer: "Bergen", why: [thought.text] }, "answer", { reasoning: "why" })).toMatchObject(APART);
  });

  test.each([
    {
      prompt_tokens: 12,
      completion_tokens: 2,
      total_tokens: 354,
      completion_tokens_details: { reasoning_tokens: 340 },
    },
    {
      prompt_tokens: 12,
      completion_tokens: 342,
      total_tokens: 354,
      completion_tokens_details: { reasoning_tokens: 340 },
    },
    { prompt_tokens: 12, completion_tokens: 2, total_tokens: 354 },
    { inputTokens: 12, outputTokens: 2, reasoningTokens: 340 },
    { promptTokenCount: 12, candidatesTokenCount: 2, thoughtsTokenCount: 340, totalTokenCount: 354 },
  ])("is costed once in %j", async (usage) => {
    const { token_usage } = await whole({ answer: "4", usage });
    expect(token_usage).toMatchObject({ input_tokens: 12, output_tokens: 342, total_tokens: 354 });
    const prices = [{ model: "m", input_per_million: 1e6, output_per_million: 5e6 }];
    expect(costOf(prices, "m", token_usage)).toBe(12 + 5 * 342);
  });
});

test.each([
  [sse(chat({ content: "It is " }), chat({ content: 6 }), chat({ content: 0 }), "[DONE]"), "It is 60"],
  [sse(chat({ content: true }), "[DONE]"), "true"],
  [sse({ response: 4 }, { response: 2 }, "[DONE]"), "42"],
  ['data: {"choices":[{"delta":{"content":1.50}}]}\n\ndata: [DONE]\n\n', "1.50"],
])("a token that came as a JSON value stays in the answer (%#)", async (body, expected) => {
  expect((await streamed(body)).actual_output).toBe(expected);
});

describe("how a reply ended", () => {
  test.each(["RECITATION", "PROHIBITED_CONTENT", "SAFETY", "SPII"])("Gemini's %s is a refusal", async (reason) => {
    const blocked = { candidates: [{ finishReason: reason }] };
    expect(await streamed(sse(gemini([{ text: "Once" }]), blocked))).toMatchObject({
      actual_output: "Once",
      refusal: true,
    });
    expect(await whole(blocked, GEMINI)).toMatchObject({ actual_output: "", refusal: true });
  });

  test.each([
    ["content_filter", { refusal: true, cut_off: false }],
    ["length", { refusal: false, cut_off: true }],
    ["stop", { refusal: false, cut_off: false }],
  ])("finish_reason %s", async (reason, marks) => {
    expect(await streamed(sse(chat({ content: "So" }), chat({}, reason), "[DONE]"))).toMatchObject(marks);
    expect(await whole(completion({ content: "So" }, reason), CHAT)).toMatchObject(marks);
  });

  test("a whole reply that only calls a tool has that call, and an empty answer", async () => {
    const tool_calls = [{ id: "c", function: { name: "find", arguments: '{"q":"x"}' } }];
    expect(await whole(completion({ content: null, tool_calls }), CHAT)).toMatchObject({
      actual_output: "",
      tool_calls: [{ name: "find", arguments: { q: "x" } }],
    });
    await expect(whole(completion({ content: "Hi" }), "reply")).rejects.toMatchObject({ code: "no_match" });
  });

  const rpc = (result) => ({ jsonrpc: "2.0", id: 1, result });
  const failed = (state) => ({ state, message: { role: "agent", parts: [{ text: "It broke" }] } });
  test.each([
    { jsonrpc: "2.0", id: 1, error: { code: -32603, message: "It broke" } },
    rpc({ isError: true, content: [{ type: "text", text: "It broke" }] }),
    { isError: true, content: [{ type: "text", text: "It broke" }] },
    rpc({ kind: "task", id: "t", status: failed("failed") }),
    rpc({ kind: "status-update", status: failed("rejected") }),
    rpc({ task: { id: "t", status: failed("TASK_STATE_FAILED") } }),
    { type: "RUN_ERROR", message: "It broke" },
  ])("%j is an error whatever the path finds", async (body) => {
    const error = { message: expect.stringContaining("It broke") };
    await expect(whole(body, "$")).rejects.toMatchObject({ ...error, code: "reply_error" });
    await expect(streamed(sse(body), { actual_output: "events" })).rejects.toMatchObject({
      ...error,
      code: "stream_error",
    });
    const dialect = { text: [{ path: "v" }] };
    await expect(streamed(sse({ v: "Hi" }, body), { dialect })).rejects.toMatchObject({ code: "stream_error" });
  });

  test("a working A2A task is no answer, while another system's like fields are only fields", async () => {
    const task = (state) => ({ contextId: "c", status: { state }, answer: "Hi" });
    await expect(whole(task("working"))).rejects.toMatchObject({ code: "task_unfinished" });
    expect((await whole(task("done"))).actual_output).toBe("Hi");
  });

  test.each([
    [{ success: false, message: "It broke" }, "message"],
    [{ status: "error", message: "It broke" }, "message"],
    [{ ok: false, answer: "", message: "It broke" }, "answer"],
    [{ statusCode: 500, body: "It broke" }, "body"],
    [{ data: { ask: "" }, errors: [{ message: "It broke" }] }, "data.ask"],
    [{ data: { status: "failed", error: "It broke", outputs: { text: "" } } }, "data.outputs.text"],
    [{ type: "error", error: { message: "It broke" } }, "$"],
    [{ errorMessage: "It broke", errorType: "Error" }, "$"],
    [{ kind: "task", status: { state: "failed", message: "It broke" } }, "status.message"],
  ])("%j is no answer at %s", (body, path) =>
    expect(whole(body, path)).rejects.toMatchObject({
      code: "reply_error",
      message: expect.stringContaining("It broke"),
    }),
  );

  test.each(["auto", "text"])("plain text that begins with an error marker is no answer as %s", async (format) => {
    for (const body of ["[ERROR] It broke", "\n[error]: It broke", "<|ERROR|>It broke"]) {
      await expect(answerIn(body, { format })).rejects.toMatchObject({
        code: "reply_error",
        message: expect.stringContaining("It broke"),
      });
    }
    expect((await answerIn("Look for [ERROR] lines", { format })).actual_output).toBe("Look for [ERROR] lines");
    expect((await answerIn("[ERROR] A\nB", { format, actual_output: "re:[\\s\\S]+" })).actual_output).toBe(
      "[ERROR] A\nB",
    );
  });

  test.each([
    [{ success: false, answer: "Your card was declined." }, "answer"],
    [{ valid: false, errors: [{ message: "No date" }] }, "$"],
    [{ answer: "", errors: [] }, "answer"],
  ])("%j is an answer at %s", (body, path) => expect(whole(body, path)).resolves.toMatchObject({ refusal: false }));

  test.each([
    ["stream_error", sse({ token: "It" }, { type: "failed" })],
    ["stream_error", sse({ token: "It" }, { status: "failed" })],
    ["stream_error", sse({ token: "It" }, { errors: [{ message: "It broke" }] })],
    ["stream_error", `${sse({ token: "It" })}event: exception\ndata: {}\n\n`],
    ["stream_error", sse(chat({ content: "It" }), chat({}, "abort"), "[DONE]")],
    ["stream_cut_off", sse({ content: "It", done: false })],
    ["stream_cut_off", sse(gemini([{ text: "It" }], "FINISH_REASON_UNSPECIFIED"))],
  ])("half an answer is %s in %j", (code, body) => expect(streamed(body)).rejects.toMatchObject({ code }));

  test("Gemini's list of events is a stream", async () => {
    const events = [gemini([{ text: "Os" }]), gemini([{ text: "lo" }], "STOP")];
    expect((await suggested(JSON.stringify(events))).actual_output).toBe("Oslo");
    expect((await whole(events, `[*].${GEMINI}`)).actual_output).toBe("Oslo");
    await expect(whole(events.slice(0, 1), "content")).rejects.toMatchObject({ code: "stream_cut_off" });
  });

  test("a tool's arguments are not lost under another name", async () => {
    const given = { city: "Oslo" };
    const calls = [
      { tool: "w", tool_input: { w: given } },
      { tool: "w", tool_input: given },
      { name: "w", params: given },
      { functionCall: { name: "w", args: given } },
    ];
    const call = { name: "w", arguments: given };
    const { tool_calls } = await whole({ answer: "", calls }, "answer", { tools_called: "calls" });
    expect(tool_calls).toEqual(Array(4).fill(call));
    const pieces = [{ name: "w", arguments: '{"city"' }, { arguments: ':"Oslo"}' }];
    const stream = sse(...pieces.map((function_call) => chat({ function_call })), "[DONE]");
    expect((await streamed(stream)).tool_calls).toEqual([call]);
  });

  test("a tidied copy of the question is not suggested", async () => {
    const body = JSON.stringify({ text: "what is the capital", data: "Oslo" });
    expect((await suggested(body, "What is the  capital?")).actual_output).toBe("Oslo");
  });

  test("an error beside no answer is an error; beside an answer it is only a field", async () => {
    await expect(whole({ answer: "", error: "Timed out" })).rejects.toMatchObject({ code: "reply_error" });
    expect((await whole({ answer: "Hi", error: "none" })).actual_output).toBe("Hi");
  });

  test.each([
    [sse(chat({ content: "Hi" }), "[DONE]"), true],
    [sse(chat({ content: "Hi" })), false],
    [sse({ token: "Hi" }, ["done", {}]), true],
    [ndjson({ response: "Hi", done: false }, { response: "", done: true }), true],
    [sse(gemini([{ text: "Hi" }], "STOP")), false],
    ['{"answer": "[DONE]"}\n', false],
  ])("is known before the connection closes, with no format set (%#)", (body, ended) => {
    expect(streamHasEnded(body, "auto", null)).toBe(ended);
  });
});

test("Dify's arguments are each tool's own", async () => {
  const tool_input = JSON.stringify({ weather: { city: "Oslo" }, time: { zone: "CET" } });
  const body = sse({ event: "agent_thought", id: "1", tool: "weather;time", tool_input }, { event: "message_end" });
  expect((await streamed(body)).tool_calls).toEqual([
    { name: "weather", arguments: { city: "Oslo" } },
    { name: "time", arguments: { zone: "CET" } },
  ]);
});

test("Responses' commentary is not the answer, and its hosted tools are calls", async () => {
  const item = (type, more) => ({ type: `response.output_item.${type}`, item: more });
  const delta = (item_id, text) => ({ type: "response.output_text.delta", item_id, delta: text });
  const body = sse(
    item("added", { id: "a", type: "message", phase: "commentary" }),
    delta("a", "I will look."),
    item("done", { type: "mcp_list_tools" }),
    item("done", { type: "web_search_call", action: { query: "x" } }),
    item("done", { type: "mcp_call", name: "find", arguments: "{}" }),
    delta("b", "Bergen"),
    { type: "response.completed" },
  );
  expect(await streamed(body)).toMatchObject({
    actual_output: "Bergen",
    reasoning: "I will look.",
    tool_calls: [
      { name: "web_search", arguments: { query: "x" } },
      { name: "find", arguments: {} },
    ],
  });
});

describe("Vercel's streams", () => {
  const source = { url: "https://example.com/a", title: "Rain" };
  const text = (id, delta) => ({ type: "text-delta", id, delta });
  const call = { type: "tool-input-available", toolCallId: "c", toolName: "find", input: {} };
  const data = `f:{"messageId":"m"}\n0:"I will"\n0:" look."\n9:{"toolCallId":"c","toolName":"find","args":{}}\na:{"toolCallId":"c","result":"x"}\nh:${JSON.stringify(source)}\n0:"Bergen"\n`;
  const finish = 'd:{"finishReason":"stop"}\n';

  test.each([
    sse(text("0", "I will look."), call, { type: "source-url", ...source }, text("0", "Bergen"), "[DONE]"),
    sse(text("a", "I will look."), call, { type: "source-url", ...source }, text("b", "Bergen"), "[DONE]"),
    data + finish,
  ])("part text around a tool call, and offer their sources (%#)", async (body) => {
    expect(await suggested(body)).toMatchObject({
      actual_output: "I will look.\nBergen",
      tool_calls: [{ name: "find" }],
      retrieval_context: ["Rain\nhttps://example.com/a"],
    });
  });

  test("the data stream is read in any format that could hold it, and can fail", async () => {
    for (const mapping of [{}, { actual_output: "$" }, { format: "sse" }, { format: "ndjson" }])
      expect((await answerIn('0:"The"\n0:" end"\n', mapping)).actual_output).toBe("The end");
    await expect(answerIn(data, {})).rejects.toMatchObject({ code: "stream_cut_off" });
    await expect(answerIn('0:"The"\n0:" e', {})).rejects.toMatchObject({ code: "stream_cut_off" });
    await expect(answerIn('0:"The"\n3:"It broke"\n', {})).rejects.toThrow("It broke");
    expect((await answerIn('0:"Zero"\nis a word.', {})).actual_output).toBe('0:"Zero"\nis a word.');
  });
});

test.each([
  [["Bergen"], "Bergen"],
  [["One.", "Two."], "One.\nTwo."],
  [["One", " two"], "One two"],
  [[{ type: "text", text: "Bergen" }], "Bergen"],
  [[{ city: "Bergen" }], '[{"city":"Bergen"}]'],
  [[1, 2], "[1,2]"],
])("the answer %j is scored as %j", async (answer, expected) => {
  expect((await whole({ answer })).actual_output).toBe(expected);
});

describe("the suggested answer", () => {
  const QUESTION = "Where does it rain?";
  const said = (role, content) => ({ role, content });

  test.each([
    sse({ v: "In" }, { v: " Bergen" }),
    sse({ id: "a1", t: "In", s: "x" }, { id: "a2", t: " Berg", s: "x" }, { id: "a3", t: "en", s: "x" }, "[DONE]"),
    sse(["piece", { p: { w: "In" } }], ["piece", { p: { w: " Bergen" } }]),
    ndjson({ w: "In" }, { w: " Bergen" }),
    JSON.stringify({ text: QUESTION, out: "In Bergen" }),
    JSON.stringify({ tool_calls: [{ name: "find", result: "It rains a lot there" }], out: "In Bergen" }),
    JSON.stringify({ steps: [{ type: "tool_result", output: "It rains a lot" }], out: "In Bergen" }),
    JSON.stringify({ messages: [said("user", QUESTION), said("assistant", "In Bergen"), said("tool", "Saved it")] }),
    JSON.stringify({ messages: [said("user", QUESTION), said("tool", "In Bergen"), said("assistant", "In Bergen")] }),
  ])("is found in %s", async (body) => expect((await suggested(body, QUESTION)).actual_output).toBe("In Bergen"));

  test.each([
    { answer: QUESTION },
    { messages: [said("user", "Hi"), said("tool", "It rains")] },
    { tool_output: "It rains" },
  ])("is missing in %j", async (body) =>
    expect((await suggestMapping(JSON.stringify(body), "auto", QUESTION)).actual_output).toBeUndefined(),
  );
});

test("a secret is found in the pieces of reasoning, and of a stream in no known dialect", () => {
  expect(streamedText(sse(chat({ reasoning: "sk-" }), chat({ reasoning: "123" })), "sse", null)).toContain("sk-123");
  expect(streamedText(sse({ w: "sk-" }, { w: "123" }), "auto", null)).toContain("sk-123");
});

test.each([
  [{ answer: "" }, "pending"],
  [{ answer: [] }, "pending"],
  [{ answer: "", error: "It broke" }, "failed"],
  [{ answer: 0 }, "done"],
  [{ status: "Running", answer: "The first half" }, "pending"],
  [{ state: "failed", answer: "The first half" }, "failed"],
  [{ status: "ok", answer: "All of it" }, "done"],
])("a job with no status field that says %j is %s", (root, state) => {
  const { polling, response } = connectorDefinitionSchema.parse({
    url: "https://example.com",
    polling: { status_url: "/job" },
    response: { actual_output: "answer" },
  });
  expect(jobStatusReader(polling, compileMapping(response))({ body: "", root }).state).toBe(state);
});

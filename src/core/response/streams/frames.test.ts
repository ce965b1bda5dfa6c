import { expect, test } from "vitest";
import { answerIn, sse } from "../../../testing/mocks/streams.ts";
import { responseMappingSchema } from "../../contracts/connector.ts";
import { mappingFor } from "../../protocols/kinds.ts";
import { extractAnswer } from "../extract.ts";
import { readingOfEvents } from "../formats/events.ts";
import { compileMapping } from "../mapping.ts";
import { streamHasEnded } from "../read-body.ts";
import { Frames } from "./frames.ts";
import { dialectsFor } from "./recognise.ts";

const SAID = "It is open.";
const token = (text) => ({ type: "token", text });

function answerOf(sent, response = {}) {
  const frames = new Frames(null, null);
  for (const frame of sent) frames.add(typeof frame === "string" ? frame : JSON.stringify(frame));
  expect(frames.completion).not.toBe("open");
  const mapping = compileMapping(mappingFor({ url: "ws://bot.test" }, responseMappingSchema.parse(response)));
  return extractAnswer(readingOfEvents(frames.body, frames.events, null), mapping).actual_output;
}

test.each([
  { sender: "you", message: "Is it?", type: "stream" },
  { source: "user", content: "Is it?", type: "TextMessage" },
  { type: "message", message: { role: "user", content: "Is it?" } },
  { type: "message_received", message: "Is it?" },
  { type: "statusUpdate", text: "Searching" },
  { type: "THINKING", text: "Hmm" },
  { status: "processing", message: "Looking it up" },
  { step: "retrieval", status: "done", message: "Found 3" },
  { type: "tool_error", message: "Search is down", success: false },
  { conversation_id: "c1" },
])("%j is neither a part of the answer nor its end", (aside) => {
  expect(answerOf([aside, { message: SAID }])).toBe(SAID);
  expect(answerOf([aside, token("It is"), token(" open."), { type: "done" }], { actual_output: "text" })).toBe(SAID);
});

test.each([
  [{ kind: "token", text: SAID }, { kind: "done" }],
  [{ action: "chunk", payload: { content: SAID } }, { action: "end" }],
  [{ message: SAID }, { type: "done", message: "Stream finished" }],
  [{ answer: SAID, type: "order_status", action: "error" }],
  [{ answer: SAID, success: false, message: "Not in the manual" }],
])("the answer is found in %j", (...sent) => expect(answerOf(sent)).toBe(SAID));

test.each([
  { message: "Endpoint request timed out", connectionId: "a=", requestId: "b=" },
  { success: false, message: "Down" },
  { code: 500, message: "Down" },
  { type: "chat.error", text: "Down" },
  { action: "ERROR", message: "Down" },
  { type: "done", status: "cancelled" },
  { type: "done", finish_reason: "error" },
])("%j is a failure, on a socket and in a stream", async (failure) => {
  expect(() => answerOf([failure])).toThrow(/reported an error/);
  await expect(answerIn(sse(token("It"), failure), { format: "sse" })).rejects.toMatchObject({ code: "stream_error" });
});

test("so are a last [ERROR], a failed realtime response and an error in a JSON-RPC batch", async () => {
  await expect(answerIn(sse("It", "[ERROR] Down", "[DONE]"), { format: "sse" })).rejects.toThrow(/error: Down/);
  expect((await answerIn(sse("[ERROR]", "s are logged"), { format: "sse" })).actual_output).toBe("[ERROR]s are logged");
  const failed = { type: "response.done", response: { status: "failed" } };
  expect(() => answerOf([{ type: "response.output_text.delta", delta: "It" }, failed])).toThrow(/reported an error/);
  const batch = JSON.stringify([{ jsonrpc: "2.0", id: 1, error: { code: -32603, message: "Down" } }]);
  await expect(answerIn(batch, { actual_output: "$" })).rejects.toMatchObject({ code: "reply_error" });
});

test("an MCP tool's request to its client ends the stream as an error", async () => {
  const body = sse({ jsonrpc: "2.0", id: 0, method: "elicitation/create", params: {} });
  expect(streamHasEnded(body, "events", dialectsFor("mcp"))).toBe(true);
  await expect(answerIn(body, { format: "sse", dialect: "mcp" })).rejects.toThrow(/asked its client/);
});

test("an A2A agent's question follows its artifacts, and its thoughts are left out", () => {
  const parts = [{ text: "Hmm", metadata: { adk_thought: true } }, { text: SAID }];
  const status = { state: "TASK_STATE_INPUT_REQUIRED", message: { parts: [{ text: "Book it?" }] } };
  const body = sse({ artifactUpdate: { artifact: { artifactId: "a", parts } } }, { statusUpdate: { status } });
  return expect(answerIn(body, { format: "sse" })).resolves.toMatchObject({ actual_output: `${SAID}\nBook it?` });
});

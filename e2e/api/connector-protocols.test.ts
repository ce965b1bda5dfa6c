import { setTimeout as sleep } from "node:timers/promises";
import { Message, Task, TaskStatusUpdateEvent } from "@a2a-js/sdk";
import { AgentEvent } from "@a2a-js/sdk/server";
import { RunAgentInputSchema } from "@ag-ui/core/schemas";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import express from "express";
import { describe, expect, onTestFinished, test } from "vitest";
import * as z from "zod";
import { a2aRouter, taskExecutor } from "../../examples/assistant/protocols/a2a.ts";
import { mcpHandler } from "../../examples/assistant/protocols/mcp.ts";
import { listenerOf } from "../../examples/assistant/server.ts";
import { tryConnector } from "../../src/testing/api/connectors.ts";
import { resultsOf, runSuite } from "../../src/testing/api/runs.ts";
import { serve, serveSockets } from "../../src/testing/kinds/protocols.ts";
import { mockForTest, sharedServer } from "../../src/testing/lifetimes.ts";
import { sse } from "../../src/testing/mocks/streams.ts";

// What is particular to each protocol. `connector-kinds.test.ts` has what they share.

const tenant = await (await sharedServer()).newProject();
const attempt = (connector, sample = {}) => tryConnector(tenant, { response: {}, ...connector }, sample);
const failure = (code, message = /./) => ({
  ok: false,
  answer: null,
  error: { code, message: expect.stringMatching(message) },
});
const answer = (actual_output, more = {}) => ({ error: null, answer: { actual_output, ...more } });
const results = async (suite) => resultsOf(tenant, await runSuite(tenant, suite));

async function urlOf(starting) {
  const { url, close } = await starting;
  onTestFinished(close);
  return url;
}

describe.concurrent("a WebSocket's answer", () => {
  /** A number is a pause, and a function does what it likes. */
  async function play(script, connector = {}, greeting = []) {
    const perform = async (socket, steps) => {
      for (const step of steps) {
        if (typeof step === "number") await sleep(step);
        else if (typeof step === "function") step(socket);
        else socket.send(typeof step === "string" || Buffer.isBuffer(step) ? step : JSON.stringify(step));
      }
    };
    const { url, close } = await serveSockets((socket) => {
      perform(socket, greeting);
      socket.on("message", () => perform(socket, script));
    });
    return attempt({ url, ...connector }).finally(close);
  }
  const token = (text) => ({ type: "token", text });
  const chunk = (content, finish_reason = null) => ({ choices: [{ delta: { content }, finish_reason }] });
  const closing = (code) => (socket) => socket.close(code, "Bye");

  test.each([
    ["one frame", [{ type: "typing" }, { reply: "It is open." }]],
    ["one frame of text", ["It is open."]],
    ["one binary frame, and a close", [Buffer.from('{"answer":"It is open."}'), closing(1000)]],
    ["tokens with a long pause", [token("It is"), 1200, token(" open."), { type: "stream_end" }]],
    [
      "pieces and a flag",
      [
        { content: "It is", done: false },
        { content: " open.", done: true },
      ],
    ],
    ["words and a marker", ["It is", " open.", "<END>"]],
    ["unmarked pieces with a long pause", [{ text: "It is" }, 3000, { text: " open." }, { type: "done" }]],
    ["pieces named as answers, with a pause", [{ answer: "It is" }, 1200, { answer: " open." }, { type: "done" }]],
    [
      "a pause in which it types",
      [{ answer: "It is" }, 1200, { type: "typing" }, 1200, { answer: " open." }, { type: "done" }],
    ],
    ["one frame, and a short timeout", [{ reply: "It is open." }], { timeout_seconds: 1.5 }],
    ["OpenAI's chunks", [chunk("It is"), chunk(" open.", "stop"), "[DONE]"]],
    ["OpenAI's chunks with no marker", [chunk("It is"), chunk(" open.", "stop")]],
    ["a path", [{ out: { say: "It is open." } }], { response: { actual_output: "out.say" } }],
    [
      "a path to pieces",
      [{ w: "It is" }, { w: " open." }, { k: 9 }],
      { response: { actual_output: "w" }, websocket: { done_when: "@.k==9" } },
    ],
    ["a marker of its own", ["It is open.", 900, "###"], { websocket: { done_when: "@=='###'" } }],
    ["silence", [token("It is"), token(" open.")], { websocket: { quiet_ms: 500 } }],
    ["a close", [token("It is"), token(" open."), closing(1000)], { websocket: { done_on_close: true } }],
    ["one frame, after a greeting like it", [{ answer: "It is open." }], {}, [{ answer: "Hello!" }]],
  ])("is whole with %s", async (_, ...scenario) =>
    expect(await play(...scenario)).toMatchObject(answer("It is open.")),
  );

  test.each([
    ["socket_closed", /code 1000: Bye.*done_on_close/, [token("It is"), closing(1000)]],
    ["socket_closed", /code 1000/, [{ text: "It is" }, closing(1000)]],
    ["socket_closed", /code 1011/, [token("It is"), closing(1011)], { websocket: { done_on_close: true } }],
    ["timeout", /done_when/, [token("It is"), token(" open.")], { timeout_seconds: 1.5 }],
    ["timeout", /done_when/, ["Let me check.", 2000, "It is open."], { timeout_seconds: 1.5 }],
    ["stream_error", /It broke/, [token("It is"), { error: "It broke" }]],
    ["stream_error", /Wrong key/, [], {}, [{ type: "error", message: "Wrong key" }]],
  ])("is not scored after %s %s", async (code, message, ...scenario) => {
    expect(await play(...scenario)).toMatchObject(failure(code, message));
  });

  test("is not taken at once if it differs from the lone frames before it", async () => {
    const { url, close } = await serveSockets((socket) =>
      socket.on("message", async (frame) => {
        if (String(frame).includes("q5")) socket.send(JSON.stringify({ answer: "Let me check…" }));
        await sleep(100);
        socket.send(JSON.stringify({ answer: "ok." }));
      }),
    );
    const connector = { url, timeout_seconds: 1, max_retries: 0 };
    const all = await results({ cases: 6, concurrency: 3, connector }).finally(close);
    expect(all.map(({ actual_output }) => actual_output)).toEqual([...Array(5).fill("ok."), null]);
  });

  test.each([
    ["a receipt", 0, { answer: "Thanks." }],
    ["a promise", 400, { answer: "Let me look that up." }],
    ["half a sentence", 400, { text: "It is" }],
    ["a whole sentence", 400, { answer: "It is late." }],
  ])("is awaited after %s, however many come alike", async (_, delayMs, first) => {
    const { url, close } = await serveSockets((socket) =>
      socket.on("message", async () => {
        await sleep(delayMs);
        socket.send(JSON.stringify(first));
        await sleep(1500);
        socket.send(JSON.stringify({ [Object.keys(first)[0]]: " ok", done: true }));
      }),
    );
    const all = await results({ cases: 5, concurrency: 5, connector: { url } }).finally(close);
    expect(all.map(({ actual_output }) => actual_output)).toEqual(Array(5).fill(`${Object.values(first)[0]} ok`));
  });
});

test("a socket's opening frame goes first, with its secret; one that is refused says why", async () => {
  const heard = [];
  const url = await urlOf(
    serveSockets((socket) =>
      socket.on("message", (frame) =>
        socket.send(JSON.stringify({ answer: `ok ${heard.push(String(frame))}`, docs: ["A"] })),
      ),
    ),
  );
  const connector = { url, websocket: { opening: '{"key": "{{secret.key}}"}' }, secrets: { key: "a-long-secret" } };
  const test = await attempt({ ...connector, response: { retrieval_context: "docs" } });
  expect(test).toMatchObject(answer("ok 2", { retrieval_context: ["A"] }));
  expect(heard).toEqual(['{"key": "a-long-secret"}', '{"input": "Hello"}']);

  const refusing = await mockForTest(({ path }) => new Response("No", { status: path === "/" ? 401 : 200 }));
  expect(await attempt({ kind: "websocket", url: refusing.url })).toMatchObject(failure("credentials_refused"));
  expect(await attempt({ kind: "websocket", url: `${refusing.url}/page` })).toMatchObject(failure("not_a_websocket"));
});

describe("A2A", () => {
  const echo = taskExecutor(async (text) => ({ answer: `ok, you said ${text}` }));
  const agentAt = async (executor, options, before = (_request, _response, next) => next()) => {
    const listen = (url) =>
      express()
        .use(express.json(), before)
        .use("/agent", a2aRouter(`${url}/agent`, executor, options));
    return `${await urlOf(serve(listen))}/agent`;
  };
  const said = (text) => ({ messageId: crypto.randomUUID(), role: "ROLE_AGENT", parts: [{ text }] });
  const executorOf = (execute) => ({ execute, cancelTask() {} });
  const update = ({ taskId, contextId }, state, text) =>
    AgentEvent.statusUpdate(
      TaskStatusUpdateEvent.fromJSON({ taskId, contextId, status: { state, message: said(text) } }),
    );
  const started = ({ taskId, contextId, task }) =>
    AgentEvent.task(task ?? Task.fromJSON({ id: taskId, contextId, status: { state: "TASK_STATE_WORKING" } }));

  const ways = ["JSONRPC", "HTTP+JSON"].flatMap((binding) =>
    ["1.0", "0.3"].flatMap((version) => [true, false].map((streaming) => ({ binding, version, streaming }))),
  );
  test.each(ways)("answers over $binding $version, streaming: $streaming", async (options) => {
    const url = await agentAt(echo, options);
    expect(await attempt({ kind: "a2a", url })).toMatchObject(answer("ok, you said Hello"));
  });

  test("may answer with a message, and be given by its card's address", async () => {
    const url = await agentAt(
      executorOf(async (_, bus) => bus.publish(AgentEvent.message(Message.fromJSON(said("Hi"))))),
    );
    expect(await attempt({ kind: "a2a", url: `${url}/.well-known/agent-card.json` })).toMatchObject(answer("Hi"));
    expect(await attempt({ kind: "a2a", url: `${url}-not` })).toMatchObject(failure("agent_card_missing"));
  });

  test("keeps one context though the agent's messages name none", async () => {
    const telling = executorOf(async ({ contextId }, bus) =>
      bus.publish(AgentEvent.message(Message.fromJSON(said(contextId)))),
    );
    const [{ transcript }] = await results({
      cases: [{ turns: ["1", "2"] }],
      connector: { kind: "a2a", url: await agentAt(telling) },
    });
    expect(transcript[3].content).toBe(transcript[1].content);
  });

  test("polls a task that is still working", async () => {
    const slow = executorOf(async (context, bus) => {
      bus.publish(started(context));
      await sleep(300);
      bus.publish(update(context, "TASK_STATE_COMPLETED", "ok at last"));
    });
    const url = await agentAt(slow, { streaming: false }, ({ body }, _response, next) => {
      if (body?.params?.message) body.params.configuration = { returnImmediately: true };
      next();
    });
    const [result] = await results({ cases: 1, connector: { kind: "a2a", url } });
    expect([result.actual_output, result.latency_ms >= 300]).toEqual(["ok at last", true]);
  });

  test("goes on with a task that asked for more", async () => {
    const asking = executorOf(async (context, bus) => {
      bus.publish(started(context));
      await sleep(context.task ? 500 : 0);
      const [state, text] = context.task ? ["COMPLETED", "ok, booked"] : ["INPUT_REQUIRED", "Where to?"];
      bus.publish(update(context, `TASK_STATE_${state}`, text));
    });
    const [{ transcript }] = await results({
      cases: [{ turns: ["Book", "Oslo"] }],
      connector: { kind: "a2a", url: await agentAt(asking) },
    });
    expect(transcript.map(({ content }) => content)).toEqual(["Book", "Where to?", "Oslo", "ok, booked"]);
  });

  test("a stream that closes while its task works is cut off, and a card cannot lead secrets elsewhere", async () => {
    const working = {
      jsonrpc: "2.0",
      id: 1,
      result: { kind: "status-update", taskId: "t", status: { state: "working" } },
    };
    const agent = await mockForTest(
      () => new Response(sse(working), { headers: { "content-type": "text/event-stream" } }),
    );
    const card = await mockForTest(() => ({ name: "Old", url: agent.url, capabilities: { streaming: true } }));
    const headers = [{ name: "X-Key", value: "a-long-secret", secret: true }];
    expect(await attempt({ kind: "a2a", url: card.url, headers })).toMatchObject(failure("secret_origin_not_allowed"));
    expect(agent.requests).toEqual([]);
    expect(await attempt({ kind: "a2a", url: card.url })).toMatchObject(failure("stream_cut_off"));
  });
});

describe("MCP", () => {
  function shop() {
    const server = new McpServer({ name: "Shop", version: "1" });
    const inputSchema = z.object({ text: z.string(), city: z.string(), limit: z.int(), id: z.string().optional() });
    server.registerTool("find", { inputSchema }, async (given) => ({
      content: [{ type: "text", text: `ok ${JSON.stringify(given)}` }],
      structuredContent: { best: given.city },
    }));
    server.registerTool("ping", {}, async () => ({ content: [{ type: "text", text: "pong" }] }));
    return server;
  }
  const variables = { city: "Oslo", limit: "3" };

  test.each(["stateless", "reject"])("binds the input and columns, where older clients get %s", async (legacy) => {
    const url = await urlOf(serve(() => listenerOf(createMcpHandler(shop, { legacy }).fetch)));
    const connector = { kind: "mcp", url, tool: "find", response: { custom: { best: "best" } } };
    expect(await results({ cases: [{ id: "a", input: "Tea", ...variables }], connector })).toMatchObject([
      { actual_output: 'ok {"text":"Tea","city":"Oslo","limit":3}', custom: { best: "Oslo" } },
    ]);
    const body = '{"city": "{{input}}", "text": "Any"}';
    expect(await attempt({ ...connector, body }, { variables })).toMatchObject(
      answer('ok {"text":"Any","city":"Hello","limit":3}'),
    );
    expect(await attempt(connector)).toMatchObject(failure("argument_missing", /"city", "limit"/));
    expect(await attempt({ kind: "mcp", url })).toMatchObject(failure("tool_not_found", /"find", "ping"/));
    const found = await tenant.api.post("/projects/{project}/connectors/discover", {
      params: tenant,
      body: { connector: { url } },
    });
    expect(found).toMatchObject({ kind: "mcp", name: "Shop", tools: [{ name: "find" }, { name: "ping" }] });
  });

  test("ends each session that it opens, and starts a conversation again when its session is gone", async () => {
    const methods = [];
    let handle = mcpHandler(async (text) => {
      handle = mcpHandler(async (again) => ({ answer: `ok ${again}` }));
      return { answer: `ok before the restart ${text}` };
    });
    const listener = listenerOf(async (request) => {
      const response = await handle(request);
      if (response.ok)
        methods.push(request.method === "DELETE" ? "closed" : !request.headers.has("mcp-session-id") && "opened");
      return response;
    });
    const [{ transcript }] = await results({
      cases: [{ turns: ["1", "2"] }],
      connector: { kind: "mcp", url: await urlOf(serve(() => listener)) },
    });
    expect(transcript.map(({ content }) => content)).toEqual(["1", "ok 1", "2", "ok 2"]);
    expect(methods.filter(Boolean)).toEqual(["opened", "closed", "opened", "opened", "closed"]);
  });

  test("a stream that closes with no result is cut off, and another kind of server is named as such", async () => {
    const { fetch: handle } = createMcpHandler(shop);
    const progress = sse({
      jsonrpc: "2.0",
      method: "notifications/message",
      params: { level: "info", data: "Working" },
    });
    const cut = async (request) =>
      request.headers.get("mcp-method") === "tools/call"
        ? new Response(progress, { headers: { "content-type": "text/event-stream" } })
        : handle(request);
    const url = await urlOf(serve(() => listenerOf(cut)));
    expect(await attempt({ kind: "mcp", url, tool: "ping" })).toMatchObject(failure("stream_cut_off"));
    expect(await attempt({ kind: "mcp", url: (await mockForTest()).url })).toMatchObject(
      failure("protocol_error", /MCP/),
    );
  });
});

test("an AG-UI agent is sent its own messages, tool results and state again", async () => {
  const agent = await mockForTest((request) => {
    const { messages } = RunAgentInputSchema.parse(request.json());
    const [messageId, toolCallId] = [`m${messages.length}`, `c${messages.length}`];
    return new Response(
      sse(
        { type: "RUN_STARTED" },
        { type: "REASONING_MESSAGE_CONTENT", messageId: "r", delta: "Hmm" },
        { type: "TOOL_CALL_START", toolCallId, toolCallName: "find" },
        { type: "TOOL_CALL_ARGS", toolCallId, delta: '{"q":' },
        { type: "TOOL_CALL_ARGS", toolCallId, delta: "1}" },
        { type: "TOOL_CALL_RESULT", toolCallId, messageId: `t${messageId}`, content: "Found" },
        { type: "STATE_DELTA", delta: [{ op: "add", path: "/cart/-", value: messageId }] },
        { type: "TEXT_MESSAGE_CHUNK", messageId, delta: "ok" },
        { type: "TEXT_MESSAGE_CHUNK", delta: " then" },
        { type: "RUN_FINISHED" },
      ),
    );
  });
  const connector = {
    kind: "ag_ui",
    url: agent.url,
    body: '{"state": {"cart": []}, "forwardedProps": {"lang": "nb"}}',
  };

  const [result] = await results({ cases: [{ turns: ["One", "Two"] }], connector });

  const call = { name: "find", arguments: { q: 1 } };
  expect(result).toMatchObject({ actual_output: "ok then", reasoning: "Hmm", tool_calls: [call, call] });
  const [first, second] = agent.requests.map((request) => request.json());
  expect(second).toMatchObject({
    threadId: first.threadId,
    state: { cart: ["m1"] },
    forwardedProps: { lang: "nb" },
    messages: [
      first.messages[0],
      { role: "assistant", toolCalls: [{ id: "c1", function: { name: "find", arguments: '{"q":1}' } }] },
      { role: "tool", toolCallId: "c1", content: "Found" },
      { role: "assistant", id: "m1", content: "ok then" },
      { role: "user", content: "Two" },
    ],
  });
});

import { beforeEach, expect, test } from "vitest";
import { resultsOf, runSuite } from "../../src/testing/api/runs.ts";
import { mockForFile, sharedServer } from "../../src/testing/lifetimes.ts";
import { sse } from "../../src/testing/mocks/streams.ts";
import type { TestProject } from "../../src/testing/server/server.ts";

let tenant: TestProject;

const server = await sharedServer();
const endpoint = await mockForFile();
beforeEach(async () => {
  tenant = await server.newProject();
});

const resultsWith = async (connector, cases, more = {}) => {
  const definition = { url: endpoint.url, response: { actual_output: "answer" }, ...connector };
  return resultsOf(tenant, await runSuite(tenant, { connector: definition, cases, ...more }));
};

test("a retrieval system's passages, usage and model reach the result; the response wins over the dataset", async () => {
  const sources = [
    { id: "faq-3", text: "The pool opens at seven." },
    { id: "faq-9", text: "Towels are at reception." },
  ];
  endpoint.respond = (request) => ({
    answer: "From seven in the morning.",
    ...(request.json().input === "Pool?" && { sources }),
    usage: { prompt_tokens: 640, completion_tokens: 12, total_tokens: 652 },
    model: "hotel-small",
  });
  const cases = ["Pool?", "Gym?"].map((input) => ({ input, retrieval_context: ["From the dataset"] }));
  expect(
    await resultsWith({ response: { actual_output: "answer", retrieval_context: "sources[*].text" } }, cases),
  ).toMatchObject([
    {
      actual_output: "From seven in the morning.",
      retrieval_context: sources.map(({ text }) => text),
      retrieval_context_source: "response",
      token_usage: { input_tokens: 640, output_tokens: 12, total_tokens: 652 },
      model: "hotel-small",
    },
    { retrieval_context: ["From the dataset"], retrieval_context_source: "dataset" },
  ]);
});

test("an agent's tools, model, trace and custom fields reach the result", async () => {
  const call = (name) => ({ type: "tool_call", tool: { name, args: { room: "12" } } });
  const steps = [call("find_booking"), { type: "message", text: "One moment." }, call("extend_stay")];
  endpoint.respond = () => ({
    output: { message: "Room 12 is yours until Friday." },
    steps,
    meta: { model_used: "hotel-large", confidence: 0.74 },
  });
  const response = {
    actual_output: "output.message",
    tools_called: "steps[?(@.type=='tool_call')].tool.name",
    model: "meta.model_used",
    trace: "steps",
    custom: { confidence: "meta.confidence" },
  };
  expect(await resultsWith({ response }, 1)).toMatchObject([
    {
      actual_output: "Room 12 is yours until Friday.",
      tools_called: ["find_booking", "extend_stay"],
      model: "hotel-large",
      trace: steps,
      custom: { confidence: 0.74 },
    },
  ]);
});

test("an HTTP error is never scored, whatever its body", async () => {
  endpoint.respond = () => Response.json({ answer: "ok" }, { status: 404 });
  expect(await resultsWith({}, 1)).toMatchObject([
    { status: "errored", actual_output: null, error: { code: "request_rejected" } },
  ]);
});

test("columns keep their types, and a value that no header can carry fails only its own case", async () => {
  const connector = {
    headers: [{ name: "X-User", value: "{{user}}" }],
    body: '{"q":"{{input}}","n":"{{n}}","list":"{{list}}"}',
  };
  const cases = ["ann", "two\nlines"].map((user) => ({ input: "4410", user, n: 2, list: ["a"] }));
  expect(await resultsWith(connector, cases)).toMatchObject([
    { status: "passed" },
    { error: { code: "invalid_header_value" } },
  ]);
  expect(endpoint.requests.map((request) => request.json())).toEqual([{ q: "4410", n: 2, list: ["a"] }]);
});

test("a variable with no column is refused before any call, with the columns that exist", async () => {
  await expect(resultsWith({ body: "{{input}} {{region}}" }, [{ input: "a", lang: "de" }])).rejects.toThrow(
    /region.*lang/s,
  );
  expect(endpoint.requests).toEqual([]);
});

test("each conversation has its own id, its history and the session of its streamed replies", async () => {
  endpoint.respond = (request) => {
    const { id, messages } = request.json();
    return new Response(sse({ session: `s-${id}` }, { content: `ok ${messages.length}` }));
  };
  const body = '{"id":"{{conversation.id}}","messages":"{{conversation.messages}}","session":"{{previous.session}}"}';
  const results = await resultsWith(
    { body, response: { format: "sse", actual_output: "content" } },
    [{ turns: ["a", "b"] }],
    { repeats: 2 },
  );

  expect(results.map(({ transcript }) => transcript.map(({ content }) => content))).toEqual(
    Array(2).fill(["a", "ok 1", "b", "ok 3"]),
  );
  const conversations = Object.entries(
    Object.groupBy(
      endpoint.requests.map((request) => request.json()),
      ({ id }) => id,
    ),
  );
  expect(conversations).toHaveLength(2);
  for (const [id, turns] of conversations) expect(turns.map(({ session }) => session)).toEqual(["", `s-${id}`]);
});

test("a failed job is started again with a new key, and a lost reply is asked for with the same one", async () => {
  const starts = () => endpoint.requests.filter(({ method }) => method === "POST");
  endpoint.respond = ({ method, path }, response) => {
    if (method === "POST") return starts().length === 1 ? response.destroy() : { id: starts().length };
    return { status: path === "/2" ? "failed" : "done", answer: "ok" };
  };
  const polling = { status_url: `${endpoint.url}/{{response.id}}`, status_field: "status", interval_ms: 10 };
  expect(await resultsWith({ polling, max_retries: 2 }, 1)).toMatchObject([{ status: "passed" }]);
  const [lost, repeated, fresh] = starts().map(({ headers }) => headers["idempotency-key"]);
  expect([repeated === lost, fresh === lost]).toEqual([true, false]);
});

import * as fc from "fast-check";
import { expect, test } from "vitest";
import { rawSpan } from "../../testing/samples/spans.ts";
import { traceSchema } from "../contracts/trace.ts";
import { assembleTrace } from "./assemble.ts";
import { readSpan } from "./conventions/index.ts";
import { addToSummary, offerOf, totalsOf } from "./summary.ts";

const T = 1_800_000_000_000;
const at = (start, end) => ({ start: T + start, end: T + end });
const assemble = (...spans) => assembleTrace("t", spans);
const used = (input, output, operation = "chat") => ({
  "gen_ai.operation.name": operation,
  "gen_ai.usage.input_tokens": input,
  "gen_ai.usage.output_tokens": output,
});
const chat = (asked, said) => ({
  "gen_ai.operation.name": "chat",
  "gen_ai.input.messages": JSON.stringify(
    asked.map(([role, content]) => ({ role, parts: [{ type: "text", content }] })),
  ),
  "gen_ai.output.messages": JSON.stringify([{ role: "assistant", parts: [{ type: "text", content: said }] }]),
});

test("tokens on both a parent and its children count once, however far apart they are", () => {
  const children = [rawSpan("step", "agent", {}), rawSpan("a", "step", used(10, 1)), rawSpan("b", "step", used(20, 2))];
  const tokens = (...spans) => assemble(...spans).token_usage.total_tokens;
  expect(tokens(rawSpan("agent", null, used(30, 3, "invoke_agent")), ...children)).toBe(33);
  expect(tokens(rawSpan("agent", null, used(20, 2, "invoke_agent")), ...children), "its last step only").toBe(33);
  expect(tokens(rawSpan("agent", null, used(30, 3, "invoke_agent")), ...children.slice(0, 2)), "one is late").toBe(33);
  expect(tokens(rawSpan("outer", null, used(10, 1)), rawSpan("inner", "outer", used(10, 1)))).toBe(11);
  const tool = rawSpan("tool", "call", { "gen_ai.operation.name": "execute_tool" });
  expect(tokens(rawSpan("call", null, used(10, 1)), tool, rawSpan("own", "tool", used(5, 0)))).toBe(16);
});

test("a cost counts once, and is unknown while some tokens have no price", () => {
  const root = rawSpan("root", null, used(30, 3, "invoke_agent"));
  const first = rawSpan("a", "root", used(10, 1), { cost: 1 });
  const cost = (...spans) => assemble(...spans).cost_usd;
  expect(cost({ ...root, cost: 9 }, first, rawSpan("b", "root", used(20, 2), { cost: 2 }))).toBe(3);
  expect(cost(root, first, rawSpan("b", "root", used(20, 2)))).toBeNull();
  expect(cost(root, first)).toBeNull();
  expect(cost(rawSpan("root", null, { "gen_ai.usage.cost": 5 }), first, rawSpan("b", "root", used(20, 2)))).toBe(5);
});

test("the question and answer are the request's own, not those of a step within it", () => {
  const steps = [
    rawSpan("rewrite", "root", chat([["user", "Rewrite: tents?"]], "tent prices"), at(10, 20)),
    rawSpan("answer", "root", chat([["user", "Context… tents?"]], "90 euros"), at(30, 40)),
    rawSpan("check", "root", { "openinference.span.kind": "GUARDRAIL", "output.value": "safe" }, at(50, 60)),
  ];
  const withRoot = (attributes, more) =>
    assemble(rawSpan("root", null, attributes, { ...at(0, 99), ...more }), ...steps);
  const own = { "input.value": '{"question":"tents?","k":3}', "output.value": '{"answer":"From 90 euros."}' };
  expect(withRoot(own)).toMatchObject({ input: "tents?", actual_output: "From 90 euros." });
  expect(withRoot({ "openinference.span.kind": "CHAIN", "output.value": '{"state":7}' })).toMatchObject({
    actual_output: "90 euros",
  });
  expect(withRoot({}, { error: "Timeout" })).toMatchObject({ actual_output: null, error: "Timeout" });
  expect(assemble(rawSpan("root", null, { "output.value": '{"label":"spam"}' })).actual_output).toBe(
    '{"label":"spam"}',
  );
});

test("a conversation's earlier turns become the transcript", () => {
  const asked = [
    ["system", "Be brief."],
    ["user", "Hi"],
    ["assistant", "Hello"],
    ["user", "Tents?"],
  ];
  expect(assemble(rawSpan("a", null, chat(asked, "Yes")))).toMatchObject({
    input: "Tents?",
    system_prompt: "Be brief.",
    transcript: ["Hi", "Hello", "Tents?", "Yes"].map((content) => ({ content })),
  });
});

test("older releases' attributes are read too", () => {
  const flattened = {
    "llm.request.type": "chat",
    "gen_ai.prompt.10.role": "user",
    "gen_ai.prompt.10.content": "Second",
    "gen_ai.prompt.2.role": "user",
    "gen_ai.prompt.2.content": "First",
    "gen_ai.completion.0.content": "Answer",
    "gen_ai.completion.0.tool_calls.0.name": "find",
    "gen_ai.completion.0.tool_calls.0.arguments": '{"q":1}',
    "gen_ai.usage.prompt_tokens": "7",
  };
  expect(assemble(rawSpan("a", null, flattened))).toMatchObject({
    input: "Second",
    actual_output: "Answer",
    tool_calls: [{ name: "find", arguments: { q: 1 } }],
    token_usage: { input_tokens: 7, output_tokens: null, total_tokens: 7 },
  });
  const events = [
    { name: "gen_ai.user.message", time: T, attributes: { content: "Asked" } },
    { name: "gen_ai.choice", time: T, attributes: { message: '{"content":"Said"}' } },
  ];
  expect(assemble(rawSpan("a", null, {}, { events }))).toMatchObject({ input: "Asked", actual_output: "Said" });
  const sdk = { "ai.prompt": '{"prompt":"Asked"}', "ai.response.text": "Said", "ai.telemetry.metadata.userId": "u" };
  expect(assemble(rawSpan("ai.streamText", null, sdk))).toMatchObject({ input: "Asked", user_id: "u" });
});

test("a tool that a model asked for twice and that ran once is called twice, and a recorded copy is not", () => {
  const asks = { "ai.response.toolCalls": '[{"toolName":"a"},{"toolName":"a"},{"toolName":"b"}]' };
  const tool = { "gen_ai.tool.name": "a" };
  const spans = [rawSpan("outer", null, asks), rawSpan("call", "outer", asks, at(1, 2))];
  const ran = [rawSpan("ran", "outer", tool, at(3, 4)), rawSpan("copy", "ran", tool, at(3, 4))];
  expect(assemble(...spans, ...ran).tools_called.toSorted()).toEqual(["a", "a", "b"]);
});

test("a chain of 5,000 spans, and spans that are each other's parents, are all placed", () => {
  const chain = Array.from({ length: 5_000 }, (_, index) => rawSpan(`s${index}`, `s${index - 1}`, used(1, 1)));
  expect(assemble(...chain).spans.at(-1).depth).toBe(4_999);
  expect(assemble(rawSpan("a", "b", {}), rawSpan("b", "a", {})).spans).toHaveLength(2);
});

const KEYS = `input.value output.value openinference.span.kind llm.model_name llm.input_messages.0.message.role
  llm.input_messages.0.message.content llm.input_messages.0 llm.output_messages.0.message.tool_calls.0.tool_call
  llm.input_messages.0.__proto__.x retrieval.documents.0.document.content gen_ai.input.messages gen_ai.output.messages
  gen_ai.system_instructions gen_ai.usage.input_tokens gen_ai.usage.cost gen_ai.tool.name gen_ai.operation.name
  gen_ai.retrieval.documents gen_ai.prompt gen_ai.prompt.0.content gen_ai.completion.0.tool_calls traceloop.span.kind
  traceloop.entity.input traceloop.entity.output ai.prompt ai.prompt.messages ai.response.text ai.response.toolCalls
  ai.operationId session.id`.split(/\s+/);
const WORDS = "role content parts type text user assistant tool_call tool_calls name message data args chat LLM tool";
const word = fc.constantFrom(...WORDS.split(" "));
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.oneof(word, fc.nat(99), fc.constantFrom(null, true, "", -1)),
    fc.array(tie("value"), { maxLength: 3 }),
    fc.dictionary(word, tie("value"), { maxKeys: 4, noNullPrototype: true }),
  ),
}));
const anySpans = fc
  .array(
    fc.record({
      parent: fc.option(fc.nat(5).map(String)),
      start: fc.nat(3),
      length: fc.nat(3),
      error: fc.option(word, { freq: 2 }),
      attributes: fc.dictionary(fc.constantFrom(...KEYS), fc.oneof(value, value.map(JSON.stringify)), { maxKeys: 8 }),
    }),
    { minLength: 1, maxLength: 6 },
  )
  .map((list) =>
    list.map(({ parent, start, length, error, attributes }, index) =>
      rawSpan(String(index), parent, attributes, { ...at(start, start + length), error }),
    ),
  );

test("any attributes give a well-formed trace, and the same summary in any order of arrival", async () => {
  const shuffled = anySpans.chain((spans) => fc.shuffledSubarray(spans, { minLength: spans.length }));
  const holds = (spans) => {
    const trace = traceSchema.parse(assembleTrace("t", spans));
    const summary = { spans: [], sources: {} };
    const fields = Object.assign({}, ...spans.map((span) => addToSummary(summary, [offerOf(span, readSpan(span))])));
    const { start, hasRoot, ...totals } = totalsOf(summary);
    expect(trace).toMatchObject({ ...fields, ...totals, actual_output: fields.actual_output || null });
  };
  await fc.assert(fc.property(shuffled, holds), { seed: 19, numRuns: 500 });
});

test("a request whose last model call failed has no answer, though its server's span shows no error", () => {
  const root = rawSpan("root", null, {}, at(0, 100));
  const rewrite = rawSpan("rewrite", "root", chat([["user", "Tents?"]], "tent prices"), at(10, 20));
  const failed = rawSpan("answer", "root", { "gen_ai.operation.name": "chat" }, { ...at(30, 40), error: "429" });
  const retried = rawSpan("again", "root", chat([["user", "Tents?"]], "90 euros"), at(50, 60));
  expect(assemble(root, rewrite, failed).actual_output).toBeNull();
  expect(assemble(root, rewrite, failed, retried).actual_output).toBe("90 euros");
});

test("JSON that the application sets on its root is the answer", () => {
  const root = rawSpan("root", null, { "output.value": '{"label":"refund"}' }, at(0, 100));
  const step = rawSpan("step", "root", chat([["user", "Tents?"]], "tent prices"), at(10, 20));
  expect(assemble(root, step).actual_output).toBe('{"label":"refund"}');
});

const event = (name, key, value) => ({ name, time: T, attributes: { [key]: JSON.stringify(value) } });

test.each([
  [
    {},
    event("gen_ai.content.prompt", "gen_ai.prompt", [{ role: "user", content: "Q" }]),
    event("gen_ai.content.completion", "gen_ai.completion", [{ role: "assistant", content: "A" }]),
  ],
  [
    {},
    event("gen_ai.user.message", "gen_ai.event.content", { content: "Q" }),
    event("gen_ai.choice", "gen_ai.event.content", { message: { content: "A" } }),
  ],
  [
    {},
    event("gen_ai.user.message", "content", [{ text: "Q" }]),
    event("gen_ai.choice", "message", [{ text: "A" }, { toolUse: { name: "find", input: {} } }]),
  ],
  [
    {
      "input.value": '{"user_id":"u","new_message":{"role":"user","parts":[{"text":"Q"}]}}',
      "output.value": '{"content":{"role":"model","parts":[{"text":"Hmm","thought":true},{"text":"A"}]}}',
    },
  ],
  [{ "openinference.span.kind": "LLM", "llm.prompts": ["Q"], "output.value": "A" }],
  [{ "traceloop.entity.input": '{"args":["Q"],"kwargs":{"k":3}}', "traceloop.entity.output": '"A"' }],
])("the words are found in %j %j", (attributes, ...events) => {
  expect(assemble(rawSpan("root", null, attributes, { events }))).toMatchObject({ input: "Q", actual_output: "A" });
});

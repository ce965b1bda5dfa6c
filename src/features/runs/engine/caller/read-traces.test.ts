import { expect, test } from "vitest";
import { checkDefinition, sampleSubject } from "../../../../core/scoring/index.ts";
import { readTraces } from "./read-traces.ts";

const evaluators = [{ type: "tool_correctness" }, { type: "length", config: { min: 1 } }].map(
  (definition) => checkDefinition({ id: definition.type, ...definition }).evaluator,
);

function look(since, waiting = evaluators) {
  const task = { case: "{}", progress: { phase: "score", unscored: waiting.map(({ id }) => id) } };
  const { answer } = sampleSubject({ answer: { actual_output: "Yes" } });
  return readTraces({ trace: async () => null }, task, { answer, awaits: { traces: ["t"], since } }, waiting);
}

test("a trace that does not come is waited for, and is then an error for the evaluators that need it", async () => {
  expect(await look(Date.now() - 10_000)).toMatchObject({ outcome: { waitMs: 3_000 }, changes: null });
  const { outcome, changes } = await look(0);
  expect(changes.scores).toEqual({ tool_correctness: expect.objectContaining({ value: null, code: "trace_missing" }) });
  expect(outcome.next.data.unscored).toEqual(["length"]);
  expect(await look(0, evaluators.slice(1))).toBeNull();
});

test("a judge or a scorer is not asked without what a missing trace would have shown it", async () => {
  const readers = [
    { type: "http", config: { url: "https://scorer.example.com" } },
    { type: "custom_eval", config: { criteria: ["It looked the order up."] } },
  ].map((definition) => checkDefinition({ id: definition.type, ...definition }).evaluator);
  const missing = expect.objectContaining({ code: "trace_missing" });
  expect((await look(0, readers)).changes.scores).toEqual({ http: missing, custom_eval: missing });
});

test("the trace gives the tools where the reply, as a chat API's does, lists none", async () => {
  const tool_calls = [{ name: "refund" }];
  const trace = { spans: [{ tool: "refund", passages: null }], tool_calls, token_usage: null, cost_usd: null };
  const context = { trace: async () => trace, pack: async (record) => JSON.stringify(record) };
  const { answer } = sampleSubject({ answer: { actual_output: "Done", tool_calls: [] } });
  const record = { answer, awaits: { traces: ["t"], since: 0 } };
  const { changes } = await readTraces(context, { case: "{}", progress: { unscored: [] } }, record, evaluators);
  expect(JSON.parse(changes.reply).answer.tool_calls).toEqual(tool_calls);
});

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

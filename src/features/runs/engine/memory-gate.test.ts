import { expect, test } from "vitest";
import { MemoryGate } from "./memory-gate.ts";
import { newWork } from "./scheduler/work.ts";

function gateOf(caseLength: number) {
  const text = "x".repeat(caseLength);
  const gate = new MemoryGate((work) => ({ work, case: text, reply: null, extraction: null, bypassCache: false }));
  let next = 0;
  return {
    start(count = 0) {
      const works = Array.from({ length: count }, () => newWork(next++, false));
      gate.add({ lane: "endpoint", index: 0 }, works);
      return [...gate.take().values()].flat().map(({ work }) => work.id);
    },
    answer(ids, length = 0) {
      const changes = { reply: length ? JSON.stringify({ $r2: "key", length }) : "{}", evidence: [] };
      gate.release(ids.map((id) => ({ id, outcome: { kind: "answered", unscored: [] }, changes })));
    },
    lose: (ids) => gate.release(ids.map((id) => ({ id, outcome: { kind: "lost" }, changes: null }))),
  };
}

test("ordinary cases all start at once, and large ones as earlier ones end", () => {
  expect(gateOf(10_000).start(500)).toHaveLength(500);
  const gate = gateOf(1_000_000);
  expect(gate.start(20)).toHaveLength(16);
  gate.answer([0, 1]);
  expect(gate.start()).toEqual([16, 17]);
});

test("after a Caller is lost calls go singly, and stay so only while the replies are large", () => {
  const gate = gateOf(10);
  gate.lose(gate.start(10));
  expect(gate.start(10)).toEqual([10]);
  gate.answer([10], 10_000_000);
  expect(gate.start()).toEqual([11]);
  gate.answer([11]);
  expect(gate.start()).toEqual([12, 13, 14]);
  gate.answer([12, 13, 14]);
  expect(gate.start()).toHaveLength(5);
});

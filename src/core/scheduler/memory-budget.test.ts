import { expect, test } from "vitest";
import { Scheduler } from "./scheduler.ts";
import { newWork } from "./step.ts";

/** Each step returns the work whose calls it started. */
function runOf(cases, size, concurrency) {
  const lanes = { only: { party: "It", concurrency, maxRetries: 0, metered: true } };
  const pending = Array.from({ length: cases }, (_, id) => ({ work: newWork(id, { lane: "only", data: null }), size }));
  const dispatched = [];
  const scheduler = new Scheduler(
    { lanes, chunks: 0 },
    { admitted: 0, workedBefore: false, watchForRepeatedError: false, holders: [] },
    {
      now: () => 0,
      random: () => 0,
      load: () => ({ pending, cursor: cases, more: false }),
      dispatch: (_caller, works) => dispatched.push(...works.map(({ id }) => id)),
      save() {},
      lease() {},
      wake() {},
    },
  );
  const started = (event) => {
    scheduler.handle(event);
    return dispatched.splice(0);
  };
  const report = (ids, outcome) =>
    started({ type: "reported", reports: ids.map((id) => ({ id, outcome, changes: null })) });
  return {
    start: () => started({ type: "leased", reply: { open: concurrency, calls: cases } }),
    answer: (ids, received = 100) => report(ids, { kind: "advanced", next: { lane: null, data: null }, received }),
    lose: (ids) => report(ids, { kind: "lost" }),
  };
}

test("ordinary cases all start at once, and large ones as earlier ones end", () => {
  expect(runOf(500, 10_000, 500).start()).toHaveLength(500);
  const run = runOf(20, 1_000_000, 20);
  expect(run.start()).toHaveLength(16);
  expect(run.answer([0, 1])).toEqual([16, 17]);
});

test("after a Caller is lost calls go singly, and stay so only while the replies are large", () => {
  const run = runOf(20, 10, 10);
  expect(run.lose(run.start())).toEqual([10]);
  expect(run.answer([10], 10_000_000)).toEqual([11]);
  expect(run.answer([11])).toEqual([12, 13, 14]);
  expect(run.answer([12, 13, 14])).toHaveLength(5);
});

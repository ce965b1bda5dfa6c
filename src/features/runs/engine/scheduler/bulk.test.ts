import { expect, test } from "vitest";
import { newState } from "./state.ts";
import { transition } from "./transition.ts";
import { newWork } from "./work.ts";

/** Each step returns the results whose calls it started. */
function runOf(cases, caseLength, concurrency) {
  const lane = { concurrency, maxRetries: 0 };
  const settings = { lanes: { endpoint: lane, scoring: lane }, judged: false, chunks: 1 };
  const state = newState(settings, { admitted: 1, watchForRepeatedError: false, openJobs: [] });
  const started = (event) => transition(state, event, 0, 0).flatMap(({ works = [] }) => works.map(({ id }) => id));
  const report = (ids, outcome) =>
    started({ type: "reported", reports: ids.map((id) => ({ id, outcome, changes: null })) });
  const pending = Array.from({ length: cases }, (_, id) => ({
    work: newWork(id, false),
    size: { case: caseLength, reply: 0 },
  }));
  started({ type: "loaded", pending, cursor: cases, more: false });
  return {
    start: () => started({ type: "leased", reply: { open: concurrency, calls: cases } }),
    answer: (ids, replyLength = 100) => report(ids, { kind: "answered", unscored: [], replyLength }),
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

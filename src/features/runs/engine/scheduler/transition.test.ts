import { expect, test } from "vitest";
import { Scheduler } from "./scheduler.ts";
import { newWork } from "./work.ts";

test("a run that cannot reach its quotas pauses after a minute, and makes no call", () => {
  const lane = { concurrency: 1, maxRetries: 0 };
  const settings = { lanes: { endpoint: lane, scoring: lane }, judged: false, chunks: 1 };
  const pauses = [];
  let now = 0;
  let leases = 0;
  const scheduler = new Scheduler(
    settings,
    { admitted: 1, watchForRepeatedError: false, openJobs: [] },
    {
      now: () => now,
      random: () => 0,
      load: () => ({ pending: [{ work: newWork(0, false), size: { case: 1, reply: 0 } }], cursor: 0, more: false }),
      lease: () => void leases++,
      paused: ({ code }) => void pauses.push({ code, leases }),
      wake() {},
      save: () => expect.unreachable(),
      dispatch: () => expect.unreachable(),
      askForChunk: () => expect.unreachable(),
      drained: () => expect.unreachable(),
    },
  );

  for (; now < 120_000; now += 1_000) {
    scheduler.handle({ type: "tick" });
    scheduler.handle({ type: "leased", reply: null });
  }

  expect(pauses).toEqual([{ code: "internal_error", leases: 60 }]);
});

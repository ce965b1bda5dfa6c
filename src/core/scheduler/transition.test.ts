import { expect, test } from "vitest";
import { Scheduler } from "./scheduler.ts";
import { newWork } from "./step.ts";

test("a run that cannot reach its quotas pauses after a minute, and makes no call", () => {
  const lanes = { only: { party: "It", concurrency: 1, maxRetries: 0, metered: true } };
  const pauses = [];
  let now = 0;
  let leases = 0;
  const scheduler = new Scheduler(
    { lanes, chunks: 0 },
    { admitted: 0, workedBefore: false, watchForRepeatedError: false, holders: [] },
    {
      now: () => now,
      random: () => 0,
      load: () => ({ pending: [{ work: newWork(0, { lane: "only", data: null }), size: 1 }], cursor: 0, more: false }),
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

test("work that holds a connection takes a step in another lane and comes back to its Caller, under a quota of one", () => {
  const lane = { party: "It", concurrency: 10, maxRetries: 0, metered: true };
  const holds = { lane: "talk", pinned: true };
  const steps = [{ lane: "talk" }, { lane: "think", holds }, { lane: "talk", holds }, { lane: null }];
  const pending = Array.from({ length: 7 }, (_, id) => ({ work: newWork(id, { ...steps[0], data: 0 }), size: 1 }));

  for (const open of [1, 7]) {
    const events = [{ type: "tick" }];
    const callers = pending.map(() => []);
    let drained = false;
    const scheduler = new Scheduler(
      { lanes: { think: lane, talk: lane }, chunks: 0 },
      { admitted: 0, workedBefore: false, watchForRepeatedError: false, holders: [] },
      {
        now: () => 0,
        random: () => 0,
        load: () => ({ pending, cursor: 6, more: false }),
        lease: () => events.push({ type: "leased", reply: { open, calls: 1_000 } }),
        dispatch(caller, works) {
          for (const { id, step } of works) {
            callers[id].push(`${caller.lane} ${caller.lane === "talk" ? caller.index : ""}`);
            const outcome = { kind: "advanced", next: { ...steps[step.data + 1], data: step.data + 1 } };
            events.push({ type: "reported", reports: [{ id, outcome, changes: null }] });
          }
        },
        save() {},
        wake() {},
        drained: () => (drained = true),
      },
    );
    while (events.length > 0) scheduler.handle(events.pop());

    expect(drained).toBe(true);
    const callerOf = (id) => (open > 5 && id >= 5 ? "talk 1" : "talk 0");
    expect(callers).toEqual(pending.map((_, id) => [callerOf(id), "think ", callerOf(id)]));
  }
});

import { expect, test } from "vitest";
import { alertsAfter, falseAlarmDays } from "../../testing/samples/simulated-monitors.ts";
import { Dice } from "../../testing/simulation/scenario.ts";
import { newWatch, observe, takeFindings } from "./watch.ts";

const CALM = { now: 1e12, problem: null, silentMs: 0, silenceMinutes: 60 };

test.each([0.01, 0.2, 0.5])(
  "with %d failing and a look after every trace, under one day in a hundred alerts",
  (failureRate) => {
    expect(falseAlarmDays({ tracesPerDay: 100, failureRate, dice: new Dice(19) }, 500)).toBeLessThan(5);
  },
);

test("a clear drop is reported soon and once, and an improvement never", () => {
  for (let seed = 1; seed <= 20; seed += 1) {
    const traffic = { tracesPerDay: 500, failureRate: 0.1, dice: new Dice(seed) };
    const [first, ...more] = alertsAfter(traffic, 1_000, 0.5);
    expect([first < 120, more]).toEqual([true, []]);
    expect(alertsAfter(traffic, 1_000, 0.01)).toEqual([]);
  }
});

test("errors are no drop, and each trouble is reported once until it has passed", () => {
  const watch = newWatch();
  const kinds = (changes) => takeFindings(watch, { ...CALM, ...changes }).map(({ kind }) => kind);
  for (let index = 0; index < 500; index += 1)
    observe(watch, index < 300 ? "passed" : "errored", "It is down.", CALM.now);
  expect([kinds(), kinds()]).toEqual([["cannot_score"], []]);
  const silent = { silentMs: 3_600_000 };
  expect([kinds(silent), kinds(silent), kinds(), kinds(silent)]).toEqual([["no_traces"], [], [], ["no_traces"]]);
  expect(takeFindings(newWatch(), { ...CALM, silentMs: null })).toEqual([]);
});

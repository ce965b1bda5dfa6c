import { expect, test } from "vitest";
import { simulate } from "./simulate.ts";

const SEEDS = Array.from({ length: 500 }, (_, seed) => seed);

test("under every schedule of faults each case gets one result, within concurrency, with nothing stored asked again", () => {
  const played = SEEDS.map((seed) => {
    try {
      return simulate(seed);
    } catch (cause) {
      throw new Error(`Seed ${seed} failed.`, { cause });
    }
  });

  // The schedules must really have met the faults.
  expect(played.filter((totals) => totals.crashes > 0).length).toBeGreaterThan(100);
  expect(played.filter((totals) => totals.pauses > 0).length).toBeGreaterThan(100);
  expect(played.filter((totals) => totals.commands > 0 && totals.waves > 0).length).toBeGreaterThan(100);
  expect(played.some((totals) => totals.results > 1_500)).toBe(true);
});

test("a seed always plays the same schedule", () => {
  expect(simulate(7)).toEqual(simulate(7));
});

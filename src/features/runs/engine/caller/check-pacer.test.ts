import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { noteRequest } from "../../../../platform/time-share.ts";
import { CheckPacer } from "./check-pacer.ts";

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal("scheduler", { wait: (ms) => new Promise((resolve) => setTimeout(resolve, ms)) });
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** The pauses between checks that take these times, while `visitor` sends a request every second. */
async function pausesBetween(costs, visitor, owner = crypto.randomUUID()) {
  const visit = () => noteRequest(visitor ?? owner, Date.now());
  // Earlier tests' visitors are forgotten.
  for (const name of ["one", "another"]) noteRequest(name, 0);
  visit();
  const visiting = setInterval(visit, 1_000);
  const checks = costs.map((cost) => () => {
    const from = Date.now();
    vi.setSystemTime(from + cost);
    return { from, to: from + cost };
  });
  let spans = null;
  void new CheckPacer(owner, new AbortController().signal).run(100, checks).then((values) => (spans = values));
  while (!spans) await vi.advanceTimersByTimeAsync(50);
  await vi.advanceTimersByTimeAsync(50);
  clearInterval(visiting);
  return spans.slice(1).map(({ from }, index) => from - spans[index].to);
}

test("light checks run together, and other work goes between heavy ones", async () => {
  const [first, second, third] = await pausesBetween([1, 1, 100, 100], "other");
  expect([first, second]).toEqual([0, 0]);
  expect(third).toBeGreaterThanOrEqual(5);
  expect(third).toBeLessThan(50);
});

test("a check that holds up reads is followed by a rest, but only while another organization is present", async () => {
  const [beside] = await pausesBetween([400, 400], "other");
  expect((400 - 150) / (400 + beside)).toBeLessThan(0.05);
  const [alone] = await pausesBetween([400, 400]);
  expect(alone).toBeLessThan(50);
});

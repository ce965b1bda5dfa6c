import { describe, expect, test } from "vitest";
import { pace } from "./pacing.ts";

const SEEDS = [1, 2, 3];
const ONE_SECOND = { retryAfterMs: 1_000 };

function tokenBucket(perSecond, refusal) {
  let [tokens, filledAt] = [perSecond, 0];
  return ({ seconds }) => {
    tokens = Math.min(perSecond, tokens + (seconds - filledAt) * perSecond);
    filledAt = seconds;
    if (tokens < 1) return refusal;
    tokens -= 1;
    return 200;
  };
}

function perMinute(calls, tells) {
  const used = new Map();
  return ({ seconds }) => {
    const minute = Math.floor(seconds / 60);
    used.set(minute, (used.get(minute) ?? 0) + 1);
    if (used.get(minute) <= calls) return 200;
    return tells ? { retryAfterMs: Math.ceil(60 - (seconds % 60)) * 1000 } : 429;
  };
}

describe.each([
  ["with Retry-After", ONE_SECOND],
  ["without", 429],
])("429 %s", (_name, refusal) => {
  test.each(SEEDS)("a rate limit is kept near its rate, with few calls refused (seed %i)", (seed) => {
    const run = pace({ cases: 600, concurrency: 50, seed, respond: tokenBucket(50, refusal) });
    expect(run).toMatchObject({ errors: [], pause: null });
    expect(run.seconds).toBeLessThan(12 * 1.15);
    expect(run.unanswered.length / (600 + run.unanswered.length)).toBeLessThan(0.15);
  });

  test.each([1, 3, 10, 60])("a limit of %i calls a minute loses no case", (limit) => {
    for (const cases of [2, 12, 150]) {
      const run = pace({ cases, concurrency: 20, respond: perMinute(limit, refusal !== 429) });
      expect(run).toMatchObject({ errors: [], pause: null });
      expect(run.seconds).toBeLessThan((cases / limit) * 60 * 1.15 + 35);
    }
  });

  test.each([
    ["every 50th call", ({ number }) => number % 50 === 49, 7],
    ["every 50th call from the first", ({ number }) => number % 50 === 0, 8],
    ["every 10th call", ({ number }) => number % 10 === 9, 9],
    ["one call in 20 by chance", ({ dice }) => dice.chance(0.05), 10],
  ])("for %s hardly slows a run of 5 s", (_which, refuses, seconds) => {
    for (const seed of SEEDS) {
      const run = pace({ cases: 1_000, concurrency: 20, seed, respond: (call) => (refuses(call) ? refusal : 200) });
      expect(run).toMatchObject({ errors: [], pause: null });
      expect(run.seconds).toBeLessThan(seconds);
    }
  });

  test.each([
    { cases: 1_000, refused: [0], seconds: 15 },
    { cases: 1_000, refused: [500], seconds: 15 },
    { cases: 1_000, refused: [999], seconds: 70 },
    { cases: 3, refused: [1], seconds: 70 },
    { cases: 300, refused: Array.from({ length: 30 }, (_, n) => n * 10), seconds: 130 },
  ])("for cases $refused.0 and so on of $cases, always, makes errors of just those", ({ cases, refused, seconds }) => {
    const run = pace({ cases, concurrency: 20, respond: ({ id }) => (refused.includes(id) ? refusal : 200) });
    expect(run).toMatchObject({ errors: refused, pause: null });
    expect(run.seconds).toBeLessThan(seconds);
  });

  test.each([0, 200])("for every call after the first %i pauses the run, with no error", (accepted) => {
    const run = pace({ cases: 1_000, concurrency: 20, respond: ({ number }) => (number < accepted ? 200 : refusal) });
    expect(run).toMatchObject({ errors: [], pause: "rate_limited" });
  });
});

describe.each(["endpoint", "scoring"] as const)("the %s lane", (lane) => {
  test.each([
    { status: 503, from: 1, maxRetries: 1 },
    { status: 503, from: 0, maxRetries: 1 },
    { status: 500, from: 1, maxRetries: 0 },
    { status: 502, from: 14.8, maxRetries: 1 },
  ])("rides out 30 s of $status from $from s with a few probes, and says so", ({ status, from, maxRetries }) => {
    const respond = ({ seconds }) => (seconds >= from && seconds < from + 30 ? status : 200);
    const run = pace({ cases: 3_000, concurrency: 20, lane, maxRetries, respond });
    expect(run).toMatchObject({ errors: [], pause: null, waitedFor: new Set(["outage"]) });
    expect(run.unanswered.filter((seconds) => seconds > from + 1).length).toBeLessThan(8);
    expect(run.seconds).toBeLessThan(15 + 30 + 10);
  });

  test("pauses with no error when an outage lasts", () => {
    const run = pace({ cases: 3_000, concurrency: 20, lane, respond: ({ seconds }) => (seconds > 1 ? 503 : 200) });
    expect(run).toMatchObject({ errors: [], pause: "outage" });
    expect(run.unanswered.length).toBeLessThan(80);
  });

  test("waits for a relay that is away, using no retry, and goes on at once", () => {
    const respond = ({ seconds }) => (seconds > 1 && seconds < 100 ? "away" : 200);
    const run = pace({ cases: 1_000, concurrency: 20, lane, maxRetries: 0, respond });
    expect(run).toMatchObject({ errors: [], pause: null, waitedFor: new Set(["away"]) });
    expect(run.seconds).toBeLessThan(107);
  });

  test("asks once more, at the end, what failed every retry", () => {
    const respond = ({ id, seconds }) => (id === 7 && seconds < 3 ? 500 : 200);
    expect(pace({ cases: 1_000, concurrency: 20, lane, respond }).errors).toEqual([]);
    expect(pace({ cases: 1_000, concurrency: 20, lane, maxRetries: 0, respond }).errors).toEqual([7]);
  });
});

test.each([
  ["scattered", (id) => id % 7 === 0, 9],
  ["together in the middle", (id) => id >= 300 && id < 400, 30],
  ["together at the end", (id) => id >= 990, 45],
])("cases that always fail, %s, are errors and no outage", (_where, fails, seconds) => {
  const run = pace({ cases: 1_000, concurrency: 20, respond: ({ id }) => (fails(id) ? 500 : 200) });
  expect(run).toMatchObject({ errors: Array.from({ length: 1_000 }, (_, id) => id).filter(fails), pause: null });
  expect(run.seconds).toBeLessThan(seconds);
});

test("an endpoint that has never answered is reported at once", () => {
  const run = pace({ cases: 3_000, concurrency: 20, respond: () => 500 });
  expect(run.pause).toBe("repeated_error");
  expect(run.seconds).toBeLessThan(1);
});

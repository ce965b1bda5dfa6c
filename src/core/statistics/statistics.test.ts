import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { agreementOf } from "./agreement.ts";
import { calibrationOf } from "./calibration.ts";
import { CaseMean } from "./case-mean.ts";
import { holm } from "./holm.ts";
import { Moments } from "./moments.ts";
import { PairedChange } from "./paired-change.ts";
import { mcnemar, pairedT, tango } from "./paired-tests.ts";
import { Percentiles } from "./percentiles.ts";
import { wilson } from "./wilson.ts";

const near = (value: number) => expect.closeTo(value, 5);
const seeded = { seed: 6, numRuns: 300 };
const share = fc.integer({ min: 0, max: 100 }).map((hundredths) => hundredths / 100);

function changeOf(pairs: [number, number][]) {
  const change = new PairedChange();
  for (const [base, candidate] of pairs) change.add(base, candidate, false);
  return change.change();
}

describe("reference values", () => {
  test.each([
    [17, 20, 0.639581, 0.947631],
    [20, 20, 0.838875, 1],
    [0, 10, 0, 0.277533],
  ])("Wilson %i/%i", (passed, n, low, high) => {
    expect(wilson(passed, n)).toEqual({ value: passed / n, low: near(low), high: near(high), n });
  });

  test.each([
    [5, 0, 0.0625],
    [10, 2, 0.038574],
    [3, 3, 1],
    [60, 40, 0.056888],
    [0, 0, 1],
  ])("McNemar (%i, %i)", (broke, fixed, p) => {
    expect(mcnemar(broke, fixed)).toBeCloseTo(p, 6);
  });

  test("Tango", () => {
    expect(tango(10, 2, 100)).toEqual({ low: near(-0.15804), high: near(-0.014296) });
    expect(tango(0, 0, 20)).toEqual({ low: near(-0.161125), high: near(0.161125) });
  });

  test("paired t", () => {
    const before = [0.9, 0.8, 0.7, 1, 0.6, 0.85, 0.75, 0.95, 0.5, 0.65];
    const after = [0.85, 0.7, 0.7, 0.9, 0.5, 0.8, 0.8, 0.85, 0.4, 0.6];
    const differences = new Moments();
    for (const [index, value] of before.entries()) differences.add(after[index] - value);
    expect(pairedT(differences).t).toBeCloseTo(-3.674235, 6);
    expect(changeOf(before.map((value, index) => [value, after[index]]))).toMatchObject({
      test: "paired_t",
      p_value: near(0.005121),
      low: near(-0.096941),
      high: near(-0.023059),
    });
  });

  test("Holm, in any order", () => {
    expect(holm([0.004, 0.02, 0.03, 0.2])).toEqual([0.016, 0.06, 0.06, 0.2].map(near));
    expect(holm([0.2, 0.03, 0.004, 0.02])).toEqual([0.2, 0.06, 0.016, 0.06].map(near));
  });

  test("kappa", () => {
    const balanced = agreementOf({ both_pass: 40, only_reviewer: 10, only_evaluator: 5, both_fail: 45 });
    expect(balanced).toMatchObject({ kappa: near(0.7), agreement: { value: 0.85 }, failures_caught: { value: 0.9 } });
    const lenient = agreementOf({ both_pass: 90, only_reviewer: 0, only_evaluator: 10, both_fail: 0 });
    expect(lenient).toMatchObject({ kappa: 0, agreement: { value: 0.9 }, failures_caught: { value: 0 } });
    expect(agreementOf({ both_pass: 5, only_reviewer: 0, only_evaluator: 0, both_fail: 0 }).kappa).toBeNull();
  });
});

test("McNemar's test stays exact at the largest run", () => {
  // The normal approximation with continuity correction, which is good to five places here.
  expect(mcnemar(125_500, 124_500)).toBeCloseTo(0.045717, 4);
  expect(mcnemar(250_000, 0)).toBe(0);
});

test("equal differences do not give an interval of no width", () => {
  const change = changeOf([
    [0.3, 0.2],
    [0.2, 0.1],
    [0.9, 0.8],
  ]);
  expect(change).toMatchObject({ test: "sign", p_value: near(0.25), significant: false });
  expect(change.low).toBeLessThan(-0.1);
  expect(change.high).toBeGreaterThan(0);
});

test("a change's interval holds its estimate, has width, and mirrors when the sides swap", async () => {
  const value = fc.oneof(fc.constant(fc.constantFrom(0, 1)), fc.constant(share));
  const pairs = value.chain((kind) => fc.array(fc.tuple(kind, kind), { minLength: 1, maxLength: 60 }));
  await fc.assert(
    fc.property(pairs, (sample) => {
      const change = changeOf(sample);
      expect(change.low).toBeLessThanOrEqual(change.delta + 1e-12);
      expect(change.high).toBeGreaterThanOrEqual(change.delta - 1e-12);
      expect(change.high - change.low).toBeGreaterThan(0);
      const swapped = changeOf(sample.map(([base, candidate]) => [candidate, base]));
      expect(swapped).toMatchObject({
        low: near(-change.high),
        high: near(-change.low),
        p_value: near(change.p_value),
      });
    }),
    seeded,
  );
});

test("a mean's interval holds it and stays between 0 and 1", async () => {
  await fc.assert(
    fc.property(fc.array(share, { minLength: 1 }), fc.boolean(), (values, repeated) => {
      const mean = new CaseMean();
      for (const value of values) mean.add(value, repeated);
      const { low, value, high, n } = mean.estimate();
      expect([0, low, value, high, 1]).toEqual([0, low, value, high, 1].toSorted((a, b) => a - b));
      expect(high).toBeGreaterThan(low);
      expect(n).toBe(values.length);
    }),
    seeded,
  );
});

test("percentiles are the nearest ranks of the durations", async () => {
  await fc.assert(
    fc.property(fc.array(fc.nat(5000), { minLength: 1, maxLength: 200 }), (durations) => {
      const percentiles = new Percentiles();
      for (const duration of durations) percentiles.add(duration);
      const sorted = durations.toSorted((a, b) => a - b);
      const rank = (percent: number) => ({ value: sorted[Math.ceil((percent * sorted.length) / 100) - 1] });
      const expected = { p50: rank(50), p90: rank(90), p95: rank(95), p99: rank(99), max: sorted.at(-1) };
      expect(percentiles.summary(durations.length)).toMatchObject(expected);
    }),
    seeded,
  );
});

test("calibration offers a threshold only when it agrees better with the labels", () => {
  const at = (threshold: number) =>
    [0.95, 0.9, 0.8, 0.7, 0.7, 0.6, 0.2].map((value) => ({
      value,
      reviewerPassed: value >= 0.8,
      evaluatorPassed: value >= threshold,
    }));
  expect(calibrationOf(at(0.5))).toMatchObject({ reviews: 7, better_threshold: { threshold: 0.8, kappa: 1 } });
  expect(calibrationOf(at(0.75))).toMatchObject({ kappa: 1, better_threshold: null });
  expect(calibrationOf([])).toMatchObject({ agreement: null, better_threshold: null });
});

import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { type RunOptions, SimulatedRun, type System } from "../../testing/samples/simulated-runs.ts";

const passing: System = () => "passed";
const scripted =
  (...cases: ReturnType<System>[][]): System =>
  (index, attempt) =>
    cases[index]?.[attempt] ?? cases[index]?.at(-1) ?? "passed";
const approved = (system: System, options: RunOptions, extra = true) =>
  new SimulatedRun(system, options).approve(extra);
const against = (before: System, after: System, options: RunOptions) =>
  new SimulatedRun(after, {
    baseline: approved(before, { cases: options.cases, repeats: options.repeats }),
    ...options,
  });

describe("without a baseline", () => {
  test("every case must pass unless the gate names a minimum", () => {
    const oneFails = scripted(["failed"]);
    expect(new SimulatedRun(passing, { cases: 10 }).verdict).toMatchObject({ outcome: "pass", exit_code: 0 });
    expect(new SimulatedRun(oneFails, { cases: 10 }).verdict).toMatchObject({ outcome: "fail", exit_code: 1 });
    expect(new SimulatedRun(oneFails, { cases: 10, gate: { min_pass_rate: 0.9 } }).verdict.outcome).toBe("pass");
    expect(new SimulatedRun(oneFails, { cases: 10, gate: { min_pass_rate: 0.91 } }).verdict.outcome).toBe("fail");
  });

  test("errors stay out of the mean, and leave no verdict where they could have changed it", () => {
    const system = scripted([1], [1], [0], ["errored"], ["errored"]);
    const verdict = (gate: RunOptions["gate"]) => new SimulatedRun(system, { cases: 5, gate }).verdict;
    expect(new SimulatedRun(system, { cases: 5 }).figures.evaluators[0]).toMatchObject({
      scored: 3,
      mean: { value: 2 / 3 },
    });
    expect(verdict({ min_pass_rate: 0.9 }).outcome).toBe("fail");
    expect(verdict({ min_pass_rate: 0.8 })).toMatchObject({
      outcome: "invalid",
      exit_code: 3,
      codes: ["too_many_errors"],
    });
    expect(verdict({ min_pass_rate: 0.6, max_error_rate: 0.4 }).outcome).toBe("pass");
  });

  test("a run that scored nothing never passes", () => {
    const gate = { min_pass_rate: 0, max_error_rate: 1 };
    for (const status of ["unscored", "errored"] as const) {
      expect(new SimulatedRun(() => status, { cases: 3, gate }).verdict.codes).toEqual(["nothing_scored"]);
    }
  });

  test("a critical case fails the run whatever the rate and the errors", () => {
    const options = { cases: 50, gate: { min_pass_rate: 0 }, edit: (index: number) => ({ critical: index === 0 }) };
    const { verdict } = new SimulatedRun(scripted(["failed"], ["errored"]), options);
    expect(verdict).toMatchObject({ outcome: "fail", critical_failed: ["case-0"] });
    expect(verdict.warnings[0]).toContain("1 of 50 results errored");
  });

  test("a case passes if most of its repeats do, and repeats do not add to n", () => {
    const most = new SimulatedRun(scripted([1, 0, 1]), { cases: 4, repeats: 3, gate: { min_pass_rate: 1 } });
    expect(most.verdict.outcome).toBe("pass");
    expect(most.figures).toMatchObject({
      cases: { passed: 4, flaky: 1 },
      pass_rate: { n: 4, value: expect.closeTo(11 / 12) },
    });
    expect(new SimulatedRun(scripted([1, 0]), { cases: 4, repeats: 2 }).verdict.outcome).toBe("fail");
  });
});

describe("approval", () => {
  test("asks only the passing cases again, until each has four attempts", () => {
    const run = new SimulatedRun(scripted([0], ["errored"], [1, 0, 1]), { cases: 5 });
    const { records } = run.approve();
    expect(run.extraCalls).toBe(9);
    expect(records.map((record) => record.extra_passed)).toEqual([0, 0, 2, 3, 3]);
  });

  test("counts repeats as attempts", () => {
    const run = new SimulatedRun(passing, { cases: 5, repeats: 3 });
    run.approve();
    expect(run.extraCalls).toBe(5);
  });
});

describe("against a baseline", () => {
  test("one case that always fails now is confirmed, outside every count", () => {
    const run = against(passing, scripted([1], [0]), { cases: 200 });
    expect(run.verdict).toMatchObject({ outcome: "fail", confirmed: ["case-1"], codes: ["confirmed"] });
    expect(run.extraCalls).toBe(9);
    expect(run.figures).toMatchObject({
      coverage: { results: 200 },
      pass_rate: { value: 0.995 },
      extra_attempts: { count: 9 },
    });
  });

  test("a pass on the tenth attempt makes it flaky", () => {
    const run = against(passing, scripted([0, 0, 0, 0, 0, 0, 0, 0, 0, 1]), { cases: 20 });
    expect(run.verdict).toMatchObject({ outcome: "pass", confirmed: [], groups: { flaky: 1, broke: 0 } });
  });

  test("a case that was flaky in the baseline is not asked again", () => {
    const run = against(scripted([1, 1, 0, 1]), scripted([0]), { cases: 20 });
    expect([run.verdict.outcome, run.extraCalls]).toEqual(["pass", 0]);
  });

  test("an error counts neither way, and three end the asking", () => {
    const twice = against(passing, scripted([0, "errored", "errored", 0]), { cases: 20 });
    expect([twice.verdict.outcome, twice.extraCalls]).toEqual(["fail", 11]);
    const always = against(passing, scripted([0, "errored"]), { cases: 20 });
    expect(always.verdict).toMatchObject({ outcome: "inconclusive", unconfirmed: ["case-0"], exit_code: 0 });
    expect(always.extraCalls).toBe(3);
  });

  test("at most 25 cases are confirmed", () => {
    const run = against(passing, () => "failed", { cases: 60 });
    expect([run.verdict.confirmed.length, run.verdict.unconfirmed.length, run.extraCalls]).toEqual([25, 35, 225]);
  });

  test.each<[string, Partial<RunOptions>]>([
    ["the approval", { baseline: approved(passing, { cases: 20 }, false) }],
    ["the gate", { gate: { extra_attempts: false } }],
    ["the connector", { overrides: { extraAttemptsAllowed: false } }],
  ])("with extra attempts turned off by %s, a broken case is inconclusive", (_, options) => {
    const run = against(passing, scripted([0]), { cases: 20, ...options });
    expect([run.verdict.outcome, run.verdict.exit_code, run.extraCalls]).toEqual(["inconclusive", 0, 0]);
    const strict = against(passing, scripted([0]), {
      cases: 20,
      ...options,
      gate: { ...options.gate, fail_on_inconclusive: true },
    });
    expect(strict.verdict.exit_code).toBe(1);
  });

  test("a significant drop fails although no case failed, unless it is within the margin or not gated", () => {
    const before: System = (index) => 0.9 + (index % 3) / 100;
    const after: System = (index) => 0.8 + (index % 5) / 100;
    expect(against(before, after, { cases: 30 }).verdict).toMatchObject({
      outcome: "fail",
      codes: ["significantly_worse"],
    });
    expect(against(before, after, { cases: 30, gate: { margin: 0.1 } }).verdict.codes).toContain("within_margin");
    const evaluators = [{ id: "check", fingerprint: "v1", gate: false }];
    expect(against(before, after, { cases: 30, overrides: { evaluators } }).verdict.outcome).toBe("pass");
  });

  test("a pass says how large a drop could have hidden, and never that nothing changed", () => {
    const { verdict } = against(passing, passing, { cases: 20 });
    expect(verdict.hidden_drop).toBeCloseTo(0.161125, 6);
    expect(verdict.reasons[0]).toMatch(/no clear change.*up to 16\.1 points/);
  });

  test.each([{ judge: "another" }, { evaluators: [{ id: "check", fingerprint: "v2", gate: true }] }])(
    "other scoring leaves no verdict and offers to score anew: %j",
    (overrides) => {
      const run = against(passing, () => "failed", { cases: 20, overrides });
      expect(run.verdict).toMatchObject({ outcome: "invalid", reasons: [expect.stringContaining("rescore")] });
      expect(run.extraCalls).toBe(0);
    },
  );

  test("added, removed and edited cases are not compared", () => {
    const edits = [{ case_id: "new" }, { content_hash: "other" }];
    const { verdict } = against(passing, scripted([0], [0]), { cases: 20, edit: (index) => edits[index] });
    expect(verdict).toMatchObject({ outcome: "pass", groups: { not_comparable: 3, still_passing: 18 } });
    expect(verdict.warnings).toEqual(["3 cases could not be compared: 1 added, 1 removed, 1 edited."]);
  });

  test("every case is in one group, and the order of the baseline does not matter", async () => {
    const script = fc.array(fc.constantFrom("passed", "passed", "failed", "errored", "unscored"), {
      minLength: 1,
      maxLength: 4,
    });
    const system = fc.array(script, { maxLength: 20 }).map((cases) => scripted(...cases));
    await fc.assert(
      fc.property(system, system, fc.integer({ min: 1, max: 3 }), (before, after, repeats) => {
        const baseline = approved(before, { cases: 20, repeats });
        const { verdict } = new SimulatedRun(after, { cases: 20, repeats, baseline });
        expect(Object.values(verdict.groups).reduce((sum, count) => sum + count)).toBe(20);
        expect(verdict.confirmed.length + verdict.unconfirmed.length).toBe(verdict.groups.broke);
        expect(verdict.reasons.join()).not.toMatch(/^$|NaN|undefined/);
        const reversed = { ...baseline, records: baseline.records.toReversed() };
        expect(new SimulatedRun(after, { cases: 20, repeats, baseline: reversed }).verdict).toEqual(verdict);
      }),
      { seed: 6, numRuns: 200 },
    );
  });
});

import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { type Mark, type RunOptions, SimulatedRun, type System } from "../../testing/samples/simulated-runs.ts";
import type { CaseOutcome } from "../contracts/verdict.ts";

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
  test("asks every case until it has four attempts, and a flaky one until it has four passes or three failures", () => {
    const run = new SimulatedRun(scripted([0], [1, 0, 1], [0, 0, 1], [1, 0, 1, 0, 0, 1], ["errored"]), { cases: 6 });
    const { records } = run.approve();
    expect(records.map(({ checks }) => checks)).toEqual([
      ["ffff"],
      ["pfppp"],
      ["ffpppp"],
      ["pfpff"],
      ["eeee"],
      ["pppp"],
    ]);
  });

  test("counts repeats as attempts", () => {
    const run = new SimulatedRun(passing, { cases: 5, repeats: 3 });
    run.approve();
    expect(run.extraCalls).toBe(5);
  });
});

describe("against a baseline", () => {
  test.each([
    [40, [17, 23, 29]],
    [1000, [39, 55, 69]],
  ])("among %i checks, one with 0, 1 or 2 earlier failures is confirmed by %j in a row", (checks, needed) => {
    const histories = [[1], [0, 1], [0, 0, 1]];
    const calls = histories.map(
      (history) => against(scripted(history), scripted([0]), { cases: checks / 2 }).extraCalls + 1,
    );
    expect(calls).toEqual(needed);
  });

  test("one case that always fails now is confirmed, outside every count", () => {
    const run = against(passing, scripted([1], [0]), { cases: 200, gate: { confirm_attempts: 10 } });
    expect(run.verdict).toMatchObject({ outcome: "fail", confirmed: ["case-1"], codes: ["confirmed"] });
    expect(run.figures).toMatchObject({
      coverage: { results: 200 },
      pass_rate: { value: 0.995 },
      extra_attempts: { count: 9 },
    });
  });

  test("one pass clears a suspect, and a flaky one costs one call", () => {
    const late = against(passing, scripted([0, 0, 0, 0, 0, 0, 0, 0, 0, 1]), { cases: 20 });
    expect(late.verdict).toMatchObject({ outcome: "pass", confirmed: [], groups: { flaky: 1, broke: 0 } });
    expect(against(passing, scripted([0, 1], [0, 1]), { cases: 20 }).extraCalls).toBe(2);
  });

  test("a check that was too flaky to watch is named as that, and not asked again", () => {
    const run = against(scripted([1, 0, 0, 0]), scripted([0]), { cases: 20 });
    expect([run.verdict.outcome, run.extraCalls]).toEqual(["pass", 0]);
    expect(run.verdict.checks?.summary).toMatch(/Watching 39 of 40 checks.*1 is too flaky to watch: case-0 on check/);
  });

  test("an error counts neither way, and three in a row end the asking without a pass", () => {
    expect(against(passing, scripted([0, "errored", "errored", 0]), { cases: 20 }).verdict.outcome).toBe("fail");
    const always = against(passing, scripted([0, "errored"]), { cases: 20 });
    expect(always.verdict).toMatchObject({ outcome: "inconclusive", unconfirmed: ["case-0"], exit_code: 1 });
    expect(always.extraCalls).toBe(3);
  });

  test("once a run has failed, it spends a quarter of its calls again, or 250", () => {
    for (const cases of [60, 4000]) {
      const run = against(passing, () => "failed", { cases });
      expect(run.verdict.outcome).toBe("fail");
      expect(run.verdict.confirmed.length).toBeGreaterThan(10);
      expect(run.extraCalls).toBeLessThanOrEqual(Math.max(250, cases / 4));
    }
  });

  test.each<[string, Partial<RunOptions>]>([
    ["the approval", { baseline: approved(passing, { cases: 20 }, false) }],
    ["the gate", { gate: { extra_attempts: false } }],
  ])("with extra attempts turned off by %s, a broken case is inconclusive", (_, options) => {
    const run = against(passing, scripted([0]), { cases: 20, ...options });
    expect([run.verdict.outcome, run.verdict.exit_code, run.extraCalls]).toEqual(["inconclusive", 1, 0]);
    const gate = { ...options.gate, fail_on_inconclusive: false };
    expect(against(passing, scripted([0]), { cases: 20, ...options, gate }).verdict.exit_code).toBe(0);
  });

  test("cases that the endpoint no longer answers fail the run, and an outage of everything leaves no verdict", () => {
    const options = { cases: 20, gate: { max_error_rate: 1 } };
    expect(against(passing, scripted(["unanswered"]), options).verdict).toMatchObject({
      outcome: "fail",
      confirmed: ["case-0"],
    });
    expect(against(passing, () => "unanswered", options).verdict.outcome).toBe("invalid");
    const goesDown: System = (index, attempt) => (index === 19 || attempt > 0 ? "unanswered" : "passed");
    expect(against(passing, goesDown, options).verdict.outcome).toBe("invalid");
  });

  test.each([true, false])("six of 100 watched cases that fail once fail the run, with gate: %s", (gate) => {
    const once: System = (index, attempt) => (index < 6 && attempt === 0 ? 0 : 1);
    expect(against(passing, once, { cases: 100, evaluators: [{ gate }] }).verdict.codes).toContain(
      "significantly_worse",
    );
  });

  test("a clear rise in latency is reported, and fails the run past max_slowdown", () => {
    const slow = { cases: 20, latency: (index: number) => 300 + index };
    expect(against(passing, passing, slow).verdict).toMatchObject({
      outcome: "pass",
      warnings: [expect.stringContaining("latency rose")],
    });
    expect(against(passing, passing, { ...slow, gate: { max_slowdown: 1 } }).verdict.codes).toEqual(["slower"]);
    expect(against(passing, passing, { ...slow, gate: { max_slowdown: 3 } }).verdict.outcome).toBe("pass");
  });

  test("a default threshold that we raised keeps the baseline, and what it would not have passed is not watched", () => {
    const evaluators = [{ fingerprint: "v2", lenientFingerprint: "v1", threshold: 1 }];
    const verdict = (after: System) => against(scripted([0.75], [1]), after, { cases: 20, evaluators }).verdict;
    expect(verdict(scripted(["failed"])).outcome).toBe("pass");
    expect(verdict(scripted(["failed"], ["failed"])).confirmed).toEqual(["case-1"]);
  });

  test("a significant drop fails although no case failed, unless it is within the margin or not gated", () => {
    const before: System = (index) => 0.9 + (index % 3) / 100;
    const after: System = (index) => 0.8 + (index % 5) / 100;
    expect(against(before, after, { cases: 30 }).verdict).toMatchObject({
      outcome: "fail",
      codes: ["significantly_worse"],
    });
    expect(against(before, after, { cases: 30, gate: { margin: 0.1 } }).verdict.codes).toContain("within_margin");
    expect(against(before, after, { cases: 30, evaluators: [{ gate: false }] }).verdict.outcome).toBe("pass");
  });

  test("a pass says how large a drop could have hidden, and never that nothing changed", () => {
    const { verdict } = against(passing, passing, { cases: 20 });
    expect(verdict.hidden_drop).toBeCloseTo(0.161125, 6);
    expect(verdict.reasons[0]).toMatch(/no clear change.*up to 16\.1 points/);
  });

  test.each([{ overrides: { judge: "another" } }, { evaluators: [{ fingerprint: "v2" }] }])(
    "other scoring leaves no verdict and offers to score anew: %j",
    (options) => {
      const run = against(passing, () => "failed", { cases: 20, ...options });
      expect(run.verdict).toMatchObject({ outcome: "invalid", reasons: [expect.stringContaining("rescore")] });
      expect(run.extraCalls).toBe(0);
    },
  );

  test("added and edited cases must pass", () => {
    const edits = [{ case_id: "new" }, { content_hash: "other" }];
    const { verdict } = against(passing, scripted([0], [0]), { cases: 20, edit: (index) => edits[index] });
    expect(verdict).toMatchObject({ codes: ["new_check_failed"], confirmed: ["new", "case-1"] });
    expect(verdict.warnings).toContain("3 cases could not be compared: 1 added, 1 removed, 1 edited.");
    expect(against(passing, passing, { cases: 20, edit: (index) => edits[index] }).verdict.outcome).toBe("pass");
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
        expect(verdict.reasons.join()).not.toMatch(/^$|NaN|undefined/);
        const reversed = { ...baseline, records: baseline.records.toReversed() };
        expect(new SimulatedRun(after, { cases: 20, repeats, baseline: reversed }).verdict).toEqual(verdict);
      }),
      { seed: 6, numRuns: 200 },
    );
  });

  test("whatever else changes, a watched check that now always fails never gives pass", async () => {
    const mark = fc.constantFrom<Mark>("passed", "passed", "failed", "errored", "unscored", 0.7, 0.2);
    const answer = fc.oneof({ weight: 6, arbitrary: fc.tuple(mark, mark, mark) }, fc.constant("unanswered" as const));
    const system = fc
      .array(fc.array(answer, { minLength: 1, maxLength: 4 }), { maxLength: 12 })
      .map((cases) => scripted(...cases));
    const share = fc.constantFrom(0, 0.3, 1);
    const gate = fc.record(
      {
        ...{ min_pass_rate: share, max_error_rate: share, margin: share },
        ...{
          extra_attempts: fc.boolean(),
          fail_on_inconclusive: fc.boolean(),
          confirm_attempts: fc.integer({ min: 1, max: 50 }),
        },
      },
      { requiredKeys: [] },
    );
    const identity = { sent: "the same", reads: [], used: "same" };
    const changes = fc.record({
      before: system,
      after: system,
      gate,
      repeats: fc.integer({ min: 1, max: 3 }),
      cases: fc.integer({ min: 1, max: 14 }),
      isGated: fc.boolean(),
      others: fc.subarray([{ id: "b" }, { id: "c", fingerprint: "v2" }, { id: "d" }], { maxLength: 2 }),
      breaks: fc.array(fc.constantFrom<Mark | "unanswered">("failed", "unscored", "errored", "unanswered"), {
        minLength: 1,
        maxLength: 3,
      }),
      edit: fc.constantFrom<Partial<CaseOutcome>>(
        {},
        { tags: ["new"] },
        { content_hash: "other", identity },
        { case_id: "c-0123456789ab", content_hash: "other", identity },
      ),
      overrides: fc.record(
        { isWhole: fc.boolean(), asking: fc.constant("no" as const), whyUnasked: fc.constant("Rescored") },
        { requiredKeys: [] },
      ),
    });
    const withVictim =
      (rest: System, victim: (attempt: number) => Mark | "unanswered"): System =>
      (index, attempt) => {
        const [own, others] = [victim(attempt), rest(index, attempt)];
        if (index > 0) return others;
        return own === "unanswered" ? own : [own, ...(Array.isArray(others) ? others.slice(1) : [1, 1])];
      };
    await fc.assert(
      fc.property(changes, ({ before, after, isGated, others, breaks, edit, ...options }) => {
        const baseline = approved(
          withVictim(before, () => "passed"),
          { cases: 12, evaluators: [{}, { id: "b" }, { id: "c" }] },
        );
        const { verdict } = new SimulatedRun(
          withVictim(after, (attempt) => breaks[attempt % breaks.length]),
          {
            ...options,
            baseline,
            evaluators: [{ gate: isGated }, ...others],
            edit: (index) => (index === 0 ? edit : {}),
          },
        );
        expect(verdict.outcome).not.toBe("pass");
      }),
      { seed: 12, numRuns: 2000 },
    );
  });
});

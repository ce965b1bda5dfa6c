import { expect, test } from "vitest";
import { differencesBetween } from "./differences.ts";

test("a difference names the innermost setting, and something new counts once", () => {
  const base = { label: { build: "a1" }, evaluator: { tone: { threshold: 0.5, type: "prompt" } } };
  const candidate = {
    label: { build: "b2", constructor: "x" },
    evaluator: { tone: { type: "prompt", threshold: 0.8 }, short: { type: "regex" } },
  };
  expect(differencesBetween(base, candidate)).toEqual([
    { kind: "label", name: "build", base: "a1", candidate: "b2" },
    { kind: "label", name: "constructor", base: null, candidate: "x" },
    { kind: "evaluator", name: "tone.threshold", base: "0.5", candidate: "0.8" },
    { kind: "evaluator", name: "short", base: null, candidate: '{"type":"regex"}' },
  ]);
});

test("what a baseline file does not record is not reported as changed", () => {
  expect(differencesBetween({ label: {} }, { label: {}, connector: { url: "https://example.com" } })).toEqual([]);
});

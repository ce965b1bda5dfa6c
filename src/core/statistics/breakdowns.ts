import type { Breakdown, FieldBreakdown, LabelBreakdown, PreferenceBreakdown } from "../contracts/breakdown.ts";
import type { Score } from "../contracts/score.ts";
import type { Preference, ScoreDetails } from "../contracts/score-details.ts";
import { LIMITS } from "../limits.ts";

type Cell = LabelBreakdown["cells"][number];
type Counts =
  | { kind: "label"; cells: Map<string, Cell> }
  | { kind: "fields"; results: number; fields: Map<string, { right: number; results: number }> };

/** Cases' own checks may each have an id of their own, and answers may have keys without end. */
const MOST_EVALUATORS = LIMITS.evaluators;
const MOST_TALLIED_FIELDS = 10_000;

/** Adds up the labels, fields and preferences in the details of a run's scores. */
export function breakdownsOf(results: Iterable<Record<string, Pick<Score, "details">>>): Breakdown[] {
  const counted = new Map<string, Counts>();
  const preferences = new Map<string, PreferenceBreakdown>();
  for (const scores of results) {
    for (const [id, score] of Object.entries(scores)) {
      const details = score.details as ScoreDetails | undefined;
      if (details?.kind === "preference") preferences.set(id, withPreference(id, preferences.get(id), details.orders));
      if (details?.kind !== "label" && details?.kind !== "fields") continue;
      if (!counted.has(id) && counted.size < MOST_EVALUATORS) {
        const { kind } = details;
        counted.set(id, kind === "label" ? { kind, cells: new Map() } : { kind, results: 0, fields: new Map() });
      }
      const counts = counted.get(id);
      if (counts) count(counts, details);
    }
  }
  const tallied = [...counted].map(([id, counts]) =>
    counts.kind === "label" ? ofLabels(id, inOneSpelling([...counts.cells.values()])) : ofFields(id, counts),
  );
  return [...tallied, ...[...preferences.values()].slice(0, MOST_EVALUATORS)];
}

function withPreference(
  evaluator: string,
  before: PreferenceBreakdown | undefined,
  [one, other]: Preference[],
): PreferenceBreakdown {
  const counts = before ?? { kind: "preferences", evaluator, wins: 0, losses: 0, ties: 0, order_decided: 0 };
  if (one !== other) counts.order_decided += 1;
  counts[one !== other || one === "tie" ? "ties" : one === "win" ? "wins" : "losses"] += 1;
  return counts;
}

function count(counts: Counts, details: ScoreDetails): void {
  if (counts.kind === "label" && details.kind === "label") {
    const { expected, predicted } = details;
    const key = JSON.stringify([expected, predicted]);
    counts.cells.set(key, { expected, predicted, count: (counts.cells.get(key)?.count ?? 0) + 1 });
  } else if (counts.kind === "fields" && details.kind === "fields") {
    counts.results += 1;
    for (const [index, field] of [...details.right, ...details.wrong].entries()) {
      const tally = counts.fields.get(field) ?? { right: 0, results: 0 };
      tally.results += 1;
      tally.right += Number(index < details.right.length);
      if (counts.fields.size < MOST_TALLIED_FIELDS) counts.fields.set(field, tally);
    }
  }
}

/** With no list of labels, the dataset's `order status` may be the system's `order_status`. The dataset's is shown. */
function inOneSpelling(cells: Cell[]): Cell[] {
  const keyOf = (label: string): string => label.replace(/[_-]/g, " ");
  const labels = [...cells.flatMap(({ predicted }) => predicted ?? []), ...cells.map(({ expected }) => expected)];
  const spellings = new Map(labels.map((label) => [keyOf(label), label]));
  const spelled = (label: string): string => spellings.get(keyOf(label)) ?? label;
  const merged = new Map<string, Cell>();
  for (const { expected, predicted, count } of cells) {
    const cell = { expected: spelled(expected), predicted: predicted && spelled(predicted) };
    const key = JSON.stringify(cell);
    merged.set(key, { ...cell, count: count + (merged.get(key)?.count ?? 0) });
  }
  return [...merged.values()];
}

function ofLabels(evaluator: string, cells: Cell[]): LabelBreakdown {
  const tallies = new Map<string, { expected: number; predicted: number; right: number }>();
  const add = (label: string, side: "expected" | "predicted" | "right", count: number): void => {
    const tally = tallies.get(label) ?? { expected: 0, predicted: 0, right: 0 };
    tally[side] += count;
    tallies.set(label, tally);
  };
  for (const { expected, predicted, count } of cells) {
    add(expected, "expected", count);
    if (predicted !== null) add(predicted, "predicted", count);
    if (predicted === expected) add(expected, "right", count);
  }
  const all = [...tallies]
    .map(([label, { expected, predicted, right }]) => {
      const [precision, recall] = [right / (predicted || 1), right / (expected || 1)];
      return { label, expected, predicted, precision, recall, f1: (2 * right) / (expected + predicted) };
    })
    .sort((a, b) => b.expected - a.expected || b.predicted - a.predicted || (a.label < b.label ? -1 : 1));
  const wanted = all.filter(({ expected }) => expected > 0);
  const mean = (share: "precision" | "recall" | "f1"): number => sum(wanted.map((each) => each[share])) / wanted.length;
  const labels = all.slice(0, LIMITS.countedLabels);
  const shown = new Set([null, ...labels.map(({ label }) => label)]);
  const results = sum(cells.map(({ count }) => count));
  return {
    kind: "labels",
    evaluator,
    results,
    accuracy: sum([...tallies.values()].map(({ right }) => right)) / results,
    macro: { precision: mean("precision"), recall: mean("recall"), f1: mean("f1") },
    labels,
    cells: cells.filter(({ expected, predicted }) => shown.has(expected) && shown.has(predicted)),
    truncated: labels.length < all.length,
  };
}

function ofFields(evaluator: string, { results, fields }: Extract<Counts, { kind: "fields" }>): FieldBreakdown {
  const common = [...fields].sort(([, a], [, b]) => b.results - a.results).slice(0, LIMITS.countedFields);
  return {
    kind: "fields",
    evaluator,
    results,
    fields: common
      .map(([field, tally]) => ({ field, ...tally, accuracy: tally.right / tally.results }))
      .sort((a, b) => a.accuracy - b.accuracy || (a.field < b.field ? -1 : 1)),
    truncated: common.length < fields.size,
  };
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

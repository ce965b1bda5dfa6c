import { expect, test } from "vitest";
import { Dice } from "../../testing/simulation/scenario.ts";
import { Ranking } from "./ranking.ts";
import { scoresOf } from "./variant-table.ts";

const NAMES = ["a", "b", "c", "d"];

/** `draw` gives a variant's value on a case, which passes from 0.5. */
function ruledOut(draw: (variant: number, index: number) => number, cases = 100, gate = true) {
  const ranking = new Ranking(NAMES, [{ id: "score", gate }], 1);
  const figuresOf = (variant) =>
    Array.from({ length: cases }, (_, index) => draw(variant, index)).map((value) => [Number(value >= 0.5), value]);
  ranking.add(NAMES.map((_, variant) => ({ statuses: [], skipped: [], figures: figuresOf(variant) })));
  const { beatenBy } = ranking.finish();
  return NAMES.filter((_, index) => beatenBy[index].length > 0);
}

test.each([
  ["pass or fail", (dice: Dice, index: number) => Number(dice.chance(0.3 + (index % 7) / 10))],
  ["graded", (dice: Dice) => dice.roll()],
])("of four identical variants, one is ruled out in at most 5%% of trials: %s", (_, draw) => {
  const trials = Array.from({ length: 600 }, (_, seed) => {
    const dice = new Dice(seed);
    return ruledOut((_variant, index) => draw(dice, index)).length > 0;
  });
  expect(trials.filter(Boolean).length / trials.length).toBeLessThanOrEqual(0.05);
});

test("a variant that passes as often but scores clearly lower is ruled out, if that evaluator is gated", () => {
  const draw = (variant: number, index: number) => (variant === 2 ? 0.6 : 0.9) + ((index * 7 + variant) % 5) / 100;
  expect(ruledOut(draw)).toEqual(["c"]);
  expect(ruledOut(draw, 100, false)).toEqual([]);
});

test("a variant that loses its passages does not win by having the failing checks skipped", () => {
  const ids = ["says", "faithful"];
  const scoresWith = (faithful) => {
    const outcomes = Array.from({ length: 40 }, (_, index) => {
      const scores = { says: { status: "passed", value: 1 }, faithful: faithful(index) };
      return { attempts: [{ status: scores.faithful.status === "failed" ? "failed" : "passed", scores }] };
    });
    return scoresOf(outcomes, ids);
  };
  const evaluators = ids.map((id) => ({ id, gate: true }));
  const ranking = new Ranking(["whole", "lost"], evaluators, 1);
  ranking.add([
    scoresWith((index) => (index % 2 ? { status: "passed", value: 1 } : { status: "failed", value: 0 })),
    scoresWith(() => ({ status: "skipped", value: null })),
  ]);
  expect(ranking.finish().beatenBy).toEqual([[], ["whole"]]);
});

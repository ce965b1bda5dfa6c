import { expect, test } from "vitest";
import { observeRun, REGRESSIONS } from "../../testing/samples/planted-regressions.ts";
import { Dice } from "../../testing/simulation/scenario.ts";
import { findCauses } from "./find-causes.ts";

test.each(Object.entries(REGRESSIONS))("the first cause is the planted one: %s", (_, regression) => {
  const observations = observeRun(regression, 80, new Dice(1));
  const [first] = findCauses(observations);
  expect(first.text).toMatch(regression.says);
  expect(first.case_ids.every((id) => observations[Number(id)].broke)).toBe(true);
});

test("cases that break at random seldom get a cause", () => {
  const given = Array.from({ length: 40 }, (_, seed) => findCauses(observeRun(null, 40, new Dice(seed))).length > 0);
  expect(given.filter(Boolean).length).toBeLessThanOrEqual(3);
});

test("a cause gives its counts, and a baseline file's passage goes unquoted", () => {
  const observations = observeRun(REGRESSIONS.passage, 60, new Dice(2)).map((each) => ({
    ...each,
    before: { traits: each.before.traits },
    broke: each.tags[0] === "refunds",
  }));
  const broken = observations.filter(({ broke }) => broke).length;
  const causes = findCauses(observations).map(({ text }) => text);
  expect(causes[0]).toBe(
    `The same passage is no longer retrieved: all ${broken} cases that broke, and none of the ${60 - broken} that did not.`,
  );
  expect(causes.join()).not.toContain("phrase");
});

test("where every case broke, what changed in all of them is the cause", () => {
  const observations = observeRun({ ...REGRESSIONS.refusal, touches: () => true }, 5, new Dice(3)).map((each) => ({
    ...each,
    broke: true,
  }));
  expect(findCauses(observations).map(({ text }) => text)).toEqual([
    expect.stringMatching(/refusal.*all 5 cases that broke\.$/),
  ]);
});

test.each([
  ["stop in the middle", (text) => text.slice(0, 25), "cut off"],
  ["trail off", (text) => `${text.slice(0, 25)}...`, "cut off"],
  ["are one word", () => "Unknown", "phrase “Unknown”"],
])("answers that %s give a cause by their words alone", (_, change, says) => {
  const observations = Array.from({ length: 30 }, (_, index) => {
    const [text, broke] = [`Order ${index} leaves the depot on day ${index}.`, index % 4 === 0];
    const now = { text: broke ? change(text) : text, traits: [], passages: {} };
    return { id: `${index}`, broke, given: [], tags: [], cells: [], now, before: { traits: [], excerpt: { text } } };
  });
  expect(findCauses(observations)[0].text).toContain(says);
});

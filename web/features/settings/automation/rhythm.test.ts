import { expect, test } from "vitest";
import { cronOf, describeCron, rhythmOf } from "./rhythm.ts";

test.each([
  ["0 * * * *", "Every hour"],
  ["5 2 * * *", "Every day at 02:05"],
  ["30 23 * * 1-5", "Weekdays at 23:30"],
  ["0 0 * * 0", "Sundays at 00:00"],
  ["0 2 1 * *", "0 2 1 * *"],
  ["*/15 * * * *", "*/15 * * * *"],
  ["0 2 * * 1,3", "0 2 * * 1,3"],
])("%s reads as %j, and opening its form does not change it", (cron, words) => {
  expect(describeCron(cron)).toBe(words);
  expect(cronOf(rhythmOf(cron))).toBe(cron);
});

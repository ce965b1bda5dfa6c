import * as fc from "fast-check";
import { expect, test } from "vitest";
import { AppError } from "../errors.ts";
import { firstTurn, nextTurn } from "./cron.ts";

const turn = (cron: string, timezone: string, after: string) => firstTurn({ cron, timezone }, new Date(after));

test("a schedule keeps its local time across a change of clocks", () => {
  expect(turn("0 9 * * *", "Europe/Paris", "2027-03-26T12:00Z")).toBe("2027-03-27T08:00:00.000Z");
  expect(turn("0 9 * * *", "Europe/Paris", "2027-03-27T12:00Z")).toBe("2027-03-28T07:00:00.000Z");
});

test("a time that the clocks skip still has its turn that night", () => {
  expect(turn("30 2 * * *", "Europe/Paris", "2027-03-27T12:00Z")).toMatch(/^2027-03-28T01:/);
});

test("a time that comes twice has one turn", () => {
  const first = turn("30 2 * * *", "Europe/Paris", "2027-10-30T12:00Z");
  expect(first).toMatch(/^2027-10-31/);
  expect(turn("30 2 * * *", "Europe/Paris", first)).toBe("2027-11-01T01:30:00.000Z");
});

test("turns that were missed are not made up one by one", () => {
  expect(nextTurn({ cron: "0 * * * *", timezone: "UTC" }, new Date("2027-01-09T10:20Z"))).toBe(
    "2027-01-09T11:00:00.000Z",
  );
});

test.each(["0 0 * * *", "0  0\t* * *", "@daily", "0 0 * * mon-sun", "0 0 0 * * ?", "0/60 0 * * *"])(
  "%j is read as midnight",
  (cron) => {
    expect(turn(cron, "utc", "2027-01-04T12:00Z")).toBe("2027-01-05T00:00:00.000Z");
  },
);

test.each([
  ["every day", "UTC", "cron: This cannot be read. Give minute, hour"],
  ["0 25 * * *", "UTC", "25"],
  ["2027-01-05T09:00:00", "UTC", "not a cron expression"],
  ["* * * * * *", "UTC", "at most once a minute"],
  ["0 0 30 2 *", "UTC", "never comes"],
  ["0 0 * * *", "Paris", 'timezone: "Paris" is not a time zone'],
])("%j in %s is refused with the cause", (cron, timezone, message) => {
  expect(() => turn(cron, timezone, "2027-01-04T12:00Z")).toThrow(message);
});

test("any expression gives a later turn or a refusal", async () => {
  const field = fc.constantFrom(
    "*",
    "0",
    "7",
    "31",
    "60",
    "*/0",
    "*/7",
    "5-2",
    "1,2",
    "L",
    "5#5",
    "15W",
    "?",
    "x",
    "-1",
  );
  const after = new Date("2027-01-04T12:00Z");
  const property = fc.property(fc.array(field, { minLength: 4, maxLength: 7 }), (fields) => {
    try {
      return new Date(firstTurn({ cron: fields.join(" "), timezone: "Asia/Kolkata" }, after)) > after;
    } catch (error) {
      return error instanceof AppError;
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

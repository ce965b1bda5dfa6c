import { expect, test } from "vitest";
import { endLease, grantLease, ledgerAt, usageOf } from "./ledger.ts";

const limits = { open_calls: 10, calls_per_day: 100, stored_bytes: 1_000, requests_per_minute: 60 };
const NOON = Date.parse("2026-03-01T12:00:00Z");
const ask = (ledger, holder, open, calls, now = NOON) => grantLease(ledger, limits, { holder, open, calls }, now);

test("runs share the open calls, and renewing a lease does not count it twice", () => {
  const ledger = ledgerAt(undefined, NOON);
  expect([ask(ledger, "a", 8, 0).open, ask(ledger, "b", 8, 0).open, ask(ledger, "a", 8, 0).open]).toEqual([8, 2, 8]);
  endLease(ledger, "a", 0);
  expect(ask(ledger, "b", 8, 0).open).toBe(8);
});

test("a run that died gives its open calls back", () => {
  const ledger = ledgerAt(undefined, NOON);
  const { expires_at } = ask(ledger, "a", 10, 0);
  expect(usageOf(ledgerAt(ledger, expires_at)).open_calls).toBe(0);
});

test("the day's calls run out, come back if unused, and start again at midnight UTC", () => {
  const ledger = ledgerAt(undefined, NOON);
  expect([ask(ledger, "a", 1, 70).calls, ask(ledger, "b", 1, 70).calls]).toEqual([70, 30]);
  expect(ask(ledger, "c", 1, 1).granted).toBe(false);
  endLease(ledger, "a", 20);
  expect(ask(ledger, "c", 1, 70).calls).toBe(20);
  expect(usageOf(ledgerAt(ledger, Date.parse("2026-03-02T00:00:00Z"))).calls_today).toBe(0);
});

test("nothing is granted over the storage quota", () => {
  const ledger = { ...ledgerAt(undefined, NOON), storedBytes: 1_001 };
  expect(ask(ledger, "a", 1, 1).failure.code).toBe("storage_quota_exceeded");
});

import { readFileSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { expect, test } from "vitest";
import { resultRowQuerySchema } from "../../../core/contracts/result.ts";
import { newWork } from "../../../core/scheduler/step.ts";
import { sqlStorageOn } from "../../../testing/samples/sql-storage.ts";
import { admit } from "./admit.ts";
import { attachmentNamed, attachmentsOf } from "./attachments.ts";
import { packedOutcomesFrom, storedOutcomes } from "./outcomes.ts";
import { unpackOutcomes } from "./packed-outcomes.ts";
import { loadPending } from "./pending.ts";
import { allRows, findResult } from "./results.ts";
import { setReview } from "./review.ts";
import { attemptRows, findRows } from "./rows.ts";
import { saveStep } from "./save.ts";
import { StoredCases, toCaseCopy } from "./stored-cases.ts";
import { findUnstarted } from "./unstarted.ts";

const migration = (name) => readFileSync(`migrations/run/${name}.sql`, "utf8");

/** A run's tables on Node's SQLite. `before` fills those of the first release. */
function openTables(repeats, before = (_db) => {}) {
  const db = new DatabaseSync(":memory:");
  db.exec(migration("0000_initial"));
  before(db);
  db.exec(migration("0001_fewer_rows"));
  db.exec(migration("0002_attempt_pages"));
  const sql = sqlStorageOn(db);
  const stored = { sql, cases: new StoredCases(sql), plan: { repeats, total: 1_000, judge: null } };
  const count = (table) => sql.exec(`SELECT count(*) AS count FROM ${table}`).one().count;
  // The gaps are found anew each time, as after a restart.
  return { count, tables: () => ({ ...stored, unstarted: findUnstarted(stored, -1) }) };
}

const sample = (count) =>
  Array.from({ length: count }, (_, n) => ({
    id: `case\n"${n}"`,
    content_hash: `hash${n}`,
    input: n === 20 ? "é".repeat(70_000) : `Line\n${n} 😀`,
    tags: n % 3 === 0 ? ["third", 'a "b"'] : [],
    critical: n === 5,
  }));

const finish = (tables, id, attachments = [], scores = {}) =>
  saveStep(tables, { work: newWork(id, { lane: null, data: {} }), gaveUp: null, changes: { attachments, scores } });

function expectCases(cases, items) {
  expect(cases.count).toBe(items.length);
  for (const [position, item] of [...items.entries()].reverse()) {
    const { body: _, ...head } = toCaseCopy(item);
    expect(cases.at(position)).toEqual(item);
    expect(cases.head(position)).toMatchObject(head);
  }
  expect([...cases.positionsOf([items[69].id, "absent", items[2].id, items[2].id]).values()]).toEqual([2, 69]);
  expect(cases.positionsTagged('a "b"')).toEqual([...items.keys()].filter((n) => n % 3 === 0));
}

test("cases share rows, and read back whole in any order", () => {
  const { tables, count } = openTables(1);
  const items = sample(70);
  admit(tables(), { cases: items.slice(0, 60).map(toCaseCopy) });
  expect(tables().cases.positionsOf([items[69].id]).size).toBe(0);
  admit(tables(), { cases: items.slice(60).map(toCaseCopy) });
  expectCases(tables().cases, items);
  expect([count("case_blocks"), count("results")]).toEqual([5, 2]);
});

test("cases that had a row each are migrated whole, the long ones alone", () => {
  const items = sample(70);
  const { tables, count } = openTables(1, (db) => {
    for (const [position, { id, contentHash, critical, tags, input, body }] of items.map(toCaseCopy).entries()) {
      const cells = [position, id, contentHash, Number(critical), JSON.stringify(tags), input, body];
      db.prepare("INSERT INTO cases VALUES (?, ?, ?, ?, ?, ?, ?)").run(...cells);
    }
  });
  expectCases(tables().cases, items);
  expect(count("case_blocks")).toBe(4 + 16);
});

test("a result without a row is pending, for the scheduler and for every reader", async () => {
  const { tables } = openTables(2);
  const items = sample(4);
  admit(tables(), { cases: items.map(toCaseCopy) });
  for (const id of [4, 1]) finish(tables(), id);
  const rows = async (query) => {
    const found = await findRows(tables(), resultRowQuerySchema.parse(query), null);
    return [found.total, found.items.map(({ id }) => id)];
  };

  const first = loadPending(tables(), -1, 4);
  const second = loadPending(tables(), first.cursor, 4);
  expect([...first.pending, ...second.pending].map(({ work }) => work.id)).toEqual([0, 2, 3, 5, 6, 7]);
  expect(second).toMatchObject({ more: false, cursor: 7 });
  expect(await rows({ limit: 3 })).toEqual([8, [0, 1, 2]]);
  expect(await rows({ status: "pending", order: "desc" })).toEqual([6, [7, 6, 5, 3, 2, 0]]);
  expect(await rows({ tag: "third", sort: "value", evaluator: "any" })).toEqual([4, [0, 1, 6, 7]]);
  expect(await rows({ search: "2 😀" })).toEqual([2, [4, 5]]);
  expect(await rows({ case_id: items[1].id, sort: "latency" })).toEqual([2, [2, 3]]);
  expect(attemptRows(tables(), [items[2].id]).map(({ status }) => status)).toEqual(["unscored", "pending"]);
  expect(findResult(tables(), 3)).toMatchObject({ position: 1, repeat: 2, status: "pending", attachments: [] });
  expect(findResult(tables(), 8)).toBeNull();
  expect(allRows(tables(), { after: 0, limit: 4 }).results.map(({ id }) => id)).toEqual([1, 2, 3, 4]);
});

test("attachments take a row of their own only once their result's is full, and the latest of a name counts", () => {
  const { tables, count } = openTables(1);
  admit(tables(), { cases: sample(2).map(toCaseCopy) });
  const { sql } = tables();
  const long = (letter) => letter.repeat(60_000);

  finish(tables(), 0, [
    { name: "first", body: long("a") },
    { name: "odd\nname", body: "{}" },
  ]);
  expect(count("evidence")).toBe(0);
  finish(tables(), 0, [{ name: "second", body: long("b") }]);
  expect([count("evidence"), attachmentNamed(sql, 0, "second")]).toEqual([1, long("b")]);
  finish(tables(), 0, [
    { name: "second", body: "short" },
    { name: "odd\nname", body: long("c") },
  ]);
  finish(tables(), 0);

  expect(attachmentsOf(sql, 0, "fir")).toEqual([
    { name: "second", body: "short" },
    { name: "odd\nname", body: long("c") },
  ]);
  expect([attachmentNamed(sql, 0, "first"), attachmentNamed(sql, 1, "first")]).toEqual([long("a"), null]);
});

test("outcomes leave the run as it reads them itself, in pages that long reasons do not swell", () => {
  const { tables } = openTables(20);
  admit(tables(), { cases: sample(130).map(toCaseCopy) });
  const stored = tables();
  const review = { status: "failed", machine: { status: "passed", value: 1 } };
  finish(stored, 3, [], { short: { status: "passed", value: 1, reason: "Yes." } });
  finish(stored, 2_021, [], { long: { status: "failed", value: 0, reason: "x".repeat(1_900), review } });

  const [first, second] = [packedOutcomesFrom(stored, 0, false), packedOutcomesFrom(stored, 100, false)];
  const outcomes = [...unpackOutcomes(first.packed, 0), ...unpackOutcomes(second.packed, 100)];

  expect([first.next, second.next, second.packed.includes("xxx")]).toEqual([100, null, false]);
  expect(outcomes).toStrictEqual([...storedOutcomes(stored)]);
  expect(outcomes.flatMap(({ case_id, attempts }) => attempts.map(({ scores }) => [case_id, scores]))).toEqual([
    ['case\n"0"', { short: { status: "passed", value: 1 } }],
    ['case\n"101"', { long: { status: "failed", value: 0, review } }],
  ]);
});

test("a kept page of attempts never outlives a change to its results", () => {
  const { tables, count } = openTables(20);
  const items = sample(130).map(toCaseCopy);
  const statuses = () => [...storedOutcomes(tables())].flatMap(({ attempts }) => attempts.map(({ status }) => status));
  const passed = { ok: { status: "passed", value: 1, reason: "" } };
  admit(tables(), { cases: items.slice(0, 110) });
  finish(tables(), 0, [], passed);
  expect([statuses(), count("attempt_pages")]).toEqual([["passed"], 2]);

  finish(tables(), 1_999, [], passed);
  expect([count("attempt_pages"), statuses()]).toEqual([1, ["passed", "passed"]]);
  setReview(tables().sql, { result: 0, evaluator: "ok", review: { status: "failed" } });
  expect(statuses()).toEqual(["failed", "passed"]);
  admit(tables(), { cases: items.slice(110) });
  finish(tables(), 2_500);
  expect(statuses()).toEqual(["failed", "passed", "unscored"]);
  tables().sql.exec("DELETE FROM results WHERE id = 0");
  expect(statuses()).toEqual(["passed", "unscored"]);
});

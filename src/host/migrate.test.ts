import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PACKAGE_FILES } from "./package-files.ts";
import { openSqlite } from "./sqlite.ts";

test("a suite of 0.1.0 that names a saved evaluator gets its id, and keeps all else", () => {
  const names = readdirSync(PACKAGE_FILES.migrations).filter((name) => name.endsWith(".sql"));
  const [first, ...later] = names.sort().map((name) => readFileSync(join(PACKAGE_FILES.migrations, name), "utf8"));
  const database = openSqlite(":memory:", { enableForeignKeyConstraints: false });
  database.exec(first);
  const insert = database.prepare("INSERT INTO evaluators VALUES (?, ?, ?, 1, '{}', NULL, 1, '[]', NULL, '', '')");
  for (const row of ["p polite Polite", "p a Twin", "p b Twin", "p c a", "other d Foreign"])
    insert.run(...row.split(" "));
  const kept = ["Twin", "a", "Foreign", "exact_match", '{"x"', { id: "own", type: "regex", threshold: 0.1 }];
  const suites = [["Polite", ...kept], []].map((evaluators) => ({ name: "é", evaluators, repeats: 2 }));
  for (const [id, suite] of suites.entries()) {
    database.prepare("INSERT INTO suites VALUES (?, 'p', ?, ?, '', '')").run(`s${id}`, `s${id}`, JSON.stringify(suite));
  }

  for (const migration of later) database.exec(migration);
  const stored = database.prepare("SELECT definition FROM suites ORDER BY id").all();
  expect(stored.map(({ definition }) => JSON.parse(definition))).toMatchObject([
    { ...suites[0], evaluators: ["polite", ...kept] },
    suites[1],
  ]);
});

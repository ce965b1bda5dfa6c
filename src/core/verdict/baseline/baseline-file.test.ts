import * as fc from "fast-check";
import { expect, test } from "vitest";
import { SimulatedRun } from "../../../testing/samples/simulated-runs.ts";
import { AppError } from "../../errors.ts";
import { BaselineFileReader, writeBaselineFile } from "./baseline-file.ts";

const baseline = new SimulatedRun((index) => index / 3, {
  cases: 3,
  edit: (index) => ({ case_id: `Grüße "${index}" 🙂` }),
}).approve();
const file = (await Array.fromAsync(writeBaselineFile(baseline.header, baseline.records))).join("");
const parsed = JSON.parse(file);
const changed = (changes: object) => JSON.stringify({ ...parsed, ...changes });

async function read(text: string, chunkSize = 1_000_000) {
  const bytes = Buffer.from(text);
  const chunks = Array.from({ length: Math.ceil(bytes.length / chunkSize) }, (_, at) =>
    bytes.subarray(at * chunkSize, (at + 1) * chunkSize),
  );
  const reader = new BaselineFileReader();
  const records = await Array.fromAsync(reader.records(chunks));
  return { header: reader.header(), records };
}

test.each([
  ["as written", file],
  ["with CRLF and a byte order mark", `\uFEFF${file.replaceAll("\n", "\r\n")}`],
  ["on one line", changed({})],
  ["with its keys reversed", JSON.stringify(Object.fromEntries(Object.entries(parsed).reverse()), null, "\t")],
  ["with a key from a later release", changed({ notes: { why: ["x"] } })],
])("a baseline file reads the same %s, however it is cut", async (_, text) => {
  for (const size of [1, 7, 1_000_000]) expect(await read(text, size)).toEqual(baseline);
});

test("deleting a case's line takes it out of the baseline", async () => {
  const lines = file.split("\n");
  const ofCases = lines.filter((line) => line.startsWith('    {"id"'));
  const without = (gone: string[]) => read(lines.filter((line) => !gone.includes(line)).join("\n"));
  for (const line of ofCases) expect((await without([line])).header.case_count).toBe(2);
  expect((await without(ofCases)).records).toEqual([]);
});

test.each([
  ["", "not a baseline file"],
  ["id,input\n1,hello", "not a baseline file"],
  ["[1, 2]", "not a baseline file"],
  ['{"format": "plumbline-report", "version": 1}', "a run's report"],
  [`{"suite": "${"x".repeat(2_000_000)}"}`, "not a baseline file"],
  [changed({ version: 2, cases: [{ unknown: true }] }), "Upgrade Plumbline"],
  [file.slice(0, -10), "ends before"],
  [file.replace('    {"id":"Grüße \\"1', '<<<<<<< HEAD\n    {"id":"Grüße \\"1'), "not valid JSON after case 1"],
  [changed({ cases: undefined }), "no list of cases"],
  [changed({ scoring: undefined }), "scoring: This is required"],
  [changed({ cases: [parsed.cases[0], parsed.cases[0]] }), "twice"],
  [changed({ cases: [parsed.cases[0], { ...parsed.cases[1], passed: -1 }] }), "cases[1], passed"],
  [changed({ cases: [{ ...parsed.cases[0], values: [1, 1] }] }), "2 values for 1 evaluator"],
])("a bad file is refused with its cause (%#)", async (text, cause) => {
  await expect(read(text)).rejects.toThrow(cause);
});

test("any damage is either harmless or refused in our own words", async () => {
  const damage = fc.tuple(
    fc.nat(file.length),
    fc.nat(30),
    fc.string({ unit: fc.constantFrom(...'{}[]",:1-e\\ x'), maxLength: 4 }),
  );
  await fc.assert(
    fc.asyncProperty(damage, async ([at, removed, added]) => {
      const text = file.slice(0, at) + added + file.slice(at + removed);
      const outcome = await read(text).catch((error) => error);
      if (outcome instanceof Error) expect(outcome).toBeInstanceOf(AppError);
      else expect(outcome.records).toHaveLength(JSON.parse(text).cases.length);
    }),
    { seed: 6, numRuns: 500 },
  );
});

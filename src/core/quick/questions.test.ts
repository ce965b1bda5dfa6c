import * as fc from "fast-check";
import { expect, test } from "vitest";
import { previewSource } from "../datasets/import/preview.ts";
import { openFile } from "../datasets/read/open-file.ts";
import { fileQuestions, listedQuestions, previewQuestions, typedQuestions } from "./questions.ts";

async function pairsOf(given) {
  const { preview } = await previewQuestions(given, async ({ upload, query }) => {
    const options = { ...query, columns: JSON.parse(query.columns ?? "{}") };
    return previewSource(await openFile(upload.stream(), options), options);
  });
  expect(preview.error).toBeNull();
  return preview.cases.map(({ input, expected_output }) => (expected_output ? [input, expected_output] : [input]));
}

test.each([
  'Why?\tSo\n"One\n\n""two"""\t"a\nb"\nx => x + 1\t\n',
  'Question\tAnswer\r\nWhy?\tSo\r\n"One\n\n""two"""\t"a\nb"\r\nx => x + 1',
  'Support tests\tMarch 2026\n\nQuery\tGround truth\nWhy?\tSo\n"One\n\n""two"""\t"a\nb"\nx => x + 1\t',
  'Antwort\tNr\tFrage\nSo\t1\tWhy?\n"a\nb"\t2\t"One\n\n""two"""\n\t3\tx => x + 1',
  'Question\tWhat we want\nWhy?\tSo\n"One\n\n""two"""\t"a\nb"\nx => x + 1\t',
  'Q\tA\nWhy?\tSo\n"One\n\n""two"""\t"a\nb"\nx => x + 1\t',
  'Question,Answer\nWhy?,So\n"One\n\n""two""","a\nb"\nx => x + 1,',
  'Why? => So\n"One\n\n""two"""\t"a\nb"\nx => x + 1',
])("%j is three questions, two with answers", async (text) => {
  expect(await pairsOf(typedQuestions(text))).toEqual([["Why?", "So"], ['One\n\n"two"', "a\nb"], ["x => x + 1"]]);
});

test.each([
  ['Price, "please"?', ['Price, "please"?']],
  ['"Hello"', ['"Hello"']],
  ['"Stop, she said', ['"Stop, she said']],
  [" 2+2\u00a0=>4 ", ["2+2", "4"]],
  ["Hi => How can I help?", ["Hi", "How can I help?"]],
  ["Solve 2x = 6 for x => x = 3", ["Solve 2x = 6 for x", "x = 3"]],
  ["Name it (briefly) => Oslo (Norway)", ["Name it (briefly)", "Oslo (Norway)"]],
  ["x => y?\tA function", ["x => y?", "A function"]],
  ["What does x => x + 1 do?", ["What does x => x + 1 do?"]],
  ["Explain (a, b) => a + b => It adds", ["Explain (a, b) => a + b", "It adds"]],
  ["Explain `n => 2`", ["Explain `n => 2`"]],
  ["Explain list.map(item => f(item))", ["Explain list.map(item => f(item))"]],
  ["Is p => q valid? => No", ["Is p => q valid?", "No"]],
  ["Write increment => x => x + 1", ["Write increment", "x => x + 1"]],
  ["Question, if I may: why?", ["Question, if I may: why?"]],
  ["Pick one\tA", ["Pick one", "A"]],
])("the line %j is %j", async (line, pair) => {
  expect(await pairsOf(typedQuestions(line))).toEqual([pair]);
  expect(await pairsOf(listedQuestions([line]))).toEqual([pair]);
});

test("one column may have a header, a title, and cells of several lines", async () => {
  expect(await pairsOf(typedQuestions('Support tests\nQuestion\nPrice, please?\n"a\nb"'))).toEqual([
    ["Price, please?"],
    ["a\nb"],
  ]);
});

test("a file's likely columns are bound, unless the user says otherwise", async () => {
  const file = new Blob(["question,answer,ground_truth\nWhy?,Recorded,So"]);
  expect(await pairsOf(await fileQuestions("a.csv", file))).toEqual([["Why?", "So"]]);
  expect(await pairsOf(await fileQuestions("a.csv", file, { expected_output: "" }))).toEqual([["Why?"]]);
});

test("whatever a spreadsheet copies comes back cell for cell", async () => {
  const cell = fc.string({ unit: fc.constantFrom(...'ab ,;"\n\t?', " => "), maxLength: 8 }).map((text) => `x${text}y`);
  const copied = (text) => (/[\n\t]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  const property = fc.asyncProperty(fc.array(fc.tuple(cell, cell), { minLength: 1, maxLength: 5 }), async (rows) => {
    expect(await pairsOf(typedQuestions(rows.map((row) => row.map(copied).join("\t")).join("\r\n")))).toEqual(rows);
  });
  await fc.assert(property, { seed: 31, numRuns: 300 });
});

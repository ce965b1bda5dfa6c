import { describe, expect, test } from "vitest";
import { importFile } from "../../../testing/samples/dataset-files.ts";

const casesOf = async (file, options?) => (await importFile(file, options)).cases;

test("known columns become their fields, and the others variables", async () => {
  const header = "ID;Prompt;Expected;Retrieval Context;Expected Tools;Tags;Critical;Evaluator ID;lang";
  const { cases, contents } = await importFile(`${header}\n7;Hi;Hello;["a","b"];find, book;x, y;yes;tone;de`);
  expect(cases).toEqual([
    {
      id: "7",
      content_hash: expect.any(String),
      input: "Hi",
      expected_output: "Hello",
      retrieval_context: ["a", "b"],
      expected_tools: [{ name: "find" }, { name: "book" }],
      tags: ["x", "y"],
      critical: true,
      evaluator_id: "tone",
      variables: { lang: "de" },
    },
  ]);
  expect(contents).toMatchObject({ case_count: 1, tags: { x: 1, y: 1 }, evaluator_ids: { tone: 1 } });
});

test("expected tools keep their arguments under any usual name, and a passage may open with its source", async () => {
  const file = `input|expected_tools|retrieval_context\na|find; book|[Buyer's guide] Text\nb|[{"name":"find","args":{"q":1}}]|`;
  expect(await casesOf(file)).toMatchObject([
    { expected_tools: [{ name: "find" }, { name: "book" }], retrieval_context: ["[Buyer's guide] Text"] },
    { expected_tools: [{ name: "find", arguments: { q: 1 } }] },
  ]);
});

test("a column headed as the forms word it holds the expected output", async () => {
  expect(await casesOf("Question,Expected answer\nHi,Hello")).toMatchObject([
    { input: "Hi", expected_output: "Hello" },
  ]);
});

test("a conversation's input is its last turn", async () => {
  const { cases, contents } = await importFile('{"turns":["a",{"role":"user","content":"b"}]}\n{"input":"c"}');
  expect(cases).toMatchObject([{ input: "b", turns: ["a", "b"] }, { input: "c" }]);
  expect(contents.turn_count).toBe(3);
});

test("a mapping renames columns, and names those that exist when it is wrong", async () => {
  const file = "Frage,input,language\nWo?,raw,de";
  const [item] = await casesOf(file, { columns: { input: "frage", lang: "language" } });
  expect(item).toMatchObject({ input: "Wo?", variables: { lang: "de", input_column: "raw" } });
  await expect(casesOf(file, { columns: { input: "text" } })).rejects.toThrow('"Frage", "input", "language"');
});

describe("a cell", () => {
  const file = 'input;n;flag;items;meta;tags\na;4410;true;["x"];{"k":1};p, q';

  test("is text unless its column has a type", async () => {
    expect((await casesOf(file))[0].variables).toEqual({ n: "4410", flag: "true", items: '["x"]', meta: '{"k":1}' });
    const [item] = await casesOf(file, {
      types: { n: "number", flag: "boolean", items: "list", meta: "json", tags: "list" },
    });
    expect(item).toMatchObject({ variables: { n: 4410, flag: true, items: ["x"], meta: { k: 1 } }, tags: ["p", "q"] });
  });

  test.each([
    [String.raw`['a, "b"', "it's", 'l\'un\n\xa0\\x41', 'True']`, ['a, "b"', "it's", "l'un\n\u00a0\\x41", "True"]],
    ["['a' 'b']", ["a", "b"]],
    ["[{'on': True, 'off': False, 'n': None}, 1.5]", [{ on: true, off: false, n: null }, 1.5]],
  ])("%s, as pandas saves a list, is that list", async (cell, items) => {
    expect((await casesOf(`input;items:list\na;${cell}`))[0].variables).toEqual({ items });
  });

  test.each(["['it's']", "['a''b']", "['a' ... 'z']", "['open]"])("%s is no list", async (cell) => {
    await expect(casesOf(`input;items:list\na;${cell}`)).rejects.toThrow("is not a list");
  });

  test.each([
    ["3,50", 3.5],
    ["1.234,5", 1234.5],
    ["1,234.5", 1234.5],
    ["−7", -7],
    ["12 %", 0.12],
    ["", null],
    ["12345678901234567890", "12345678901234567890"],
  ])("%j in a number column is %j", async (cell, n) => {
    expect((await casesOf(`input;n:number\na;${cell}`))[0].variables).toEqual({ n });
  });

  test("that could be two numbers is refused until the decimal mark is given", async () => {
    const ambiguous = "input;n:number\na;1.234";
    await expect(casesOf(ambiguous)).rejects.toThrow('Row 2, column "n": "1.234" could be 1.234 or 1234.');
    expect((await casesOf(ambiguous, { decimal_mark: "," }))[0].variables).toEqual({ n: 1234 });
  });

  test("that does not fit is named by row and column", async () => {
    await expect(casesOf("Title\n\ninput,critical\na,no\n\nb,maybe")).rejects.toThrow(
      'Row 6, column "critical": "maybe"',
    );
  });
});

describe("a case's id", () => {
  const idsOf = async (file) => (await casesOf(file)).map(({ id }) => id);

  test("survives reordering rows and columns, and new tags", async () => {
    const ids = await idsOf("input,lang\na,de\nb,de\na,en");
    expect(new Set(ids).size).toBe(3);
    expect(await idsOf("Lang,question,tags\nen,a,x\nde,b,x\nde,a,x")).toEqual(ids.reverse());
  });

  test("and hash never change between releases, as baselines hold them", async () => {
    const [{ id, content_hash }] = await casesOf("input,expected,lang\nHi,Hello,de");
    expect([id, content_hash]).toMatchInlineSnapshot(`
      [
        "c-2f88e2d98345",
        "2f88e2d9834559c64da9ea7319a977b4",
      ]
    `);
  });

  test("is numbered for identical cases, and refused when given twice", async () => {
    const [first, second] = await idsOf("input\na\na");
    expect(second).toBe(`${first}-2`);
    await expect(idsOf("id,input\nx,a\ny,b\nx,c")).rejects.toThrow(
      'Row 4: The id "x" is a duplicate: row 2 has it too.',
    );
  });
});

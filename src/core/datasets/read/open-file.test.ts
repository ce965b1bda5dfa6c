import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { importFile } from "../../../testing/samples/dataset-files.ts";
import { STYLE, workbook } from "../../../testing/samples/workbook.ts";
import { AppError } from "../../errors.ts";

const casesOf = async (file, options?) => (await importFile(file, options)).cases;
const CLEAN = 'input,expected,city\n"Price, please","3,50",Köln\n"Say ""hi""\ntwice",00731,\n';
const RECORDS = [
  { input: "Price, please", expected: "3,50", city: "Köln" },
  { input: 'Say "hi"\ntwice', expected: "00731", city: "" },
];
const TABLE = [Object.keys(RECORDS[0]), ...RECORDS.map(Object.values)];
const SECOND = '"Say ""hi""\ntwice"';

test("a clean file gives its text as typed", async () => {
  expect(await casesOf(CLEAN)).toMatchObject([
    { input: "Price, please", expected_output: "3,50", variables: { city: "Köln" } },
    { input: 'Say "hi"\ntwice', expected_output: "00731", variables: { city: "" } },
  ]);
});

test.each([
  ["semicolons", `input;expected;city\nPrice, please;3,50;Köln\n${SECOND};00731;\n`],
  ["tabs", `input\texpected\tcity\nPrice, please\t3,50\tKöln\n${SECOND}\t00731\t`],
  ["a line that names the separator", `sep=;\ninput;expected;city\nPrice, please;3,50;Köln\n${SECOND};00731`],
  ["a byte order mark", `\uFEFF${CLEAN}`],
  ["UTF-16", Buffer.from(`\uFEFF${CLEAN}`, "utf16le")],
  ["big-endian UTF-16", Buffer.from(`\uFEFF${CLEAN}`, "utf16le").swap16()],
  ["empty rows", `\n,,\n${CLEAN.replace("Köln\n", "Köln\n,,\n\n")},,\n \n`],
  ["a title", `Questions for May,,\n"Draft, do not share"\n\n${CLEAN}`],
  ["other names for the columns", CLEAN.replace("input,expected", " Question ,Expected Output")],
  ["spaces after the commas", `input, expected, city\n"Price, please", "3,50", Köln\n${SECOND}, 00731, \n`],
  ["a data frame's row numbers", `,input,expected,city\n0,"Price, please","3,50",Köln\n1,${SECOND},00731,\n`],
  ["its header twice", CLEAN.replace("Köln\n", "Köln\ninput,expected,city\n")],
  ["a row of totals", `${CLEAN}Total:,,"1.234,5"\n`],
  ["a code fence", `\`\`\`csv\n${CLEAN}\`\`\`\n`],
  ["JSON in a code fence", `\`\`\`json\r\n${JSON.stringify(RECORDS)}\r\n\`\`\``],
  ["JSON", JSON.stringify(RECORDS, null, 2)],
  ["JSON around the list", JSON.stringify({ name: "May", cases: RECORDS, count: 2 }, null, 2)],
  ["JSON Lines", `\n${RECORDS.map((record) => JSON.stringify(record)).join("\r\n\r\n")}`],
  ["XLSX", workbook({ Cases: TABLE })],
  ["XLSX with a cover sheet and a title", workbook({ Cover: [["Read me"]], Cases: [["May"], [], ...TABLE] })],
])("a file with %s gives the cases of the clean one, however its bytes arrive", async (_, file) => {
  const clean = await casesOf(CLEAN);
  expect(await casesOf(file)).toEqual(clean);
  expect(await casesOf(file, { step: 1 })).toEqual(clean);
});

test("a row that starts with Total is left out only at the end, with a warning, and if it cannot be a case", async () => {
  const read = (rows) => importFile(`id,input,expected,n\na,Hi,x,1\n${rows}`);
  expect(await read("Total,,,1")).toMatchObject({ cases: { length: 1 }, warnings: [expect.stringContaining("Row 3")] });
  expect(await read("b,Total,42,1")).toMatchObject({ cases: { length: 2 }, warnings: [] });
  expect(await read(",Total,42,1")).toMatchObject({
    cases: { length: 2 },
    warnings: [expect.stringContaining("Row 3")],
  });
  expect(await read(",Total,,1\nb,Bye,x,2")).toMatchObject({ cases: { length: 3 }, warnings: [] });
});

test("a long file in a code fence keeps every character, and the fences inside its cells", async () => {
  const input = `\`\`\`\n${"😀".repeat(50_000)}\n\`\`\``;
  for (const step of [65_536, 4099]) {
    expect(await casesOf(`\`\`\`\ninput\n"${input}"\n"x${input}"\n\`\`\`\n`, { step })).toMatchObject([
      { input },
      { input: `x${input}` },
    ]);
  }
});

test.each([
  ['{"question": ["a", "b"], "expected": ["c", "d"]}', "for each column"],
  ['{"input": {"0": "a", "1": "b"}}', "for each column"],
  ["| input | expected |\n|:---|---|\n| a | b |\n", "Markdown table"],
])("%j is refused rather than misread", async (file, cause) => {
  await expect(importFile(file)).rejects.toThrow(cause);
});

test("a lone cell below a gap is kept, with a warning", async () => {
  const { cases, warnings } = await importFile(`${CLEAN}\nExported on 1 May`);
  expect([cases.length, warnings]).toEqual([3, [expect.stringContaining("Row 5 looks like a note")]]);
});

test("notes above a file's only column are left out", async () => {
  expect(await casesOf("# Exported: 2024-05-01\nSource: help desk\nquestion\nWhy?")).toMatchObject([{ input: "Why?" }]);
});

test.each([
  ["Support tests;March 2026\nquestion;answer\nWhy?;So", "question"],
  ["Support tests,v2\nOwner: Support,Draft copy\nPrompt,Notes\nWhy?,So", "Prompt"],
  ["Support tests;March 2026\nFrage;Antwort\nWhy?;So", "Frage"],
  ["Report;01.03.2026\nQuery;Reply\nWhy?;So", "Query"],
  ["Support tests;March 2026\nKundentext;Soll\nWhy?;So", "Kundentext"],
  ["Support tests\nCustomer question\nWhy?", "Customer question"],
  ["Support tests\nSecond draft\nquestion\nWhy?", "question"],
  ["Support tests, March 2026\nQuestions\nWhy?", "Questions"],
  ["Support tests\n\nTicket text\nWhy?\nHow, then?", "Ticket text"],
])("the title of %j is left out, with a warning", async (file, name) => {
  const { cases, warnings } = await importFile(file);
  expect(cases[0].variables[name] ?? cases[0].input).toBe("Why?");
  expect(warnings[0]).toContain("is taken as the header");
});

test.each([
  "word,translation\nquestion,Frage\nhouse,Haus",
  "Country;Capital in 2025\nNorway;Oslo\nPeru;Lima",
  "Customer message\nQuery\nWhere is it?",
  "Ticket text\nHello\nWhere is it?",
  "Ticket text\n\nHello\n\nWhere is it?",
])("the first row of %j is its header", async (file) => {
  expect(await casesOf(file)).toHaveLength(2);
});

test("a sheet's column of numbers with one text among them is text, with a warning", async () => {
  const file = workbook({
    Cases: [
      ["input", "n"],
      ["a", 1],
      ["b", "2,5"],
    ],
  });
  expect(await importFile(file)).toMatchObject({
    cases: [{ variables: { n: "1" } }, {}],
    warnings: [expect.stringContaining('"n"')],
  });
  expect(await importFile(file, { types: { n: "number" } })).toMatchObject({
    cases: [{}, { variables: { n: 2.5 } }],
    warnings: [],
  });
});

test("a cell of 200,000 characters stays whole", async () => {
  const input = "long, ".repeat(40_000).slice(0, 200_000);
  expect(await casesOf(`input,n\n"${input}",1\nb,2`)).toMatchObject([{ input }, { input: "b" }]);
});

test("a file of one column keeps its commas", async () => {
  expect(await casesOf("question\nHello, world\nOne; two")).toMatchObject([
    { input: "Hello, world" },
    { input: "One; two" },
  ]);
});

test("another encoding is read once it is named", async () => {
  const file = Buffer.from(CLEAN, "latin1");
  await expect(casesOf(file)).rejects.toThrow(/Line 2 .*UTF-8.*windows-1252/);
  expect(await casesOf(file, { encoding: "windows-1252" })).toEqual(await casesOf(CLEAN));
});

test("JSON keeps every character of a text, and may have a comma after its last case", async () => {
  expect(await casesOf('[{"input": "\uFEFFa"},]')).toMatchObject([{ input: "\uFEFFa" }]);
});

test("numbers in JSON keep their digits", async () => {
  const [item] = await casesOf('{"id": 12345678901234567890, "input": "a", "expected": 1.50, "n": 2.50}');
  expect(item).toMatchObject({ id: "12345678901234567890", expected_output: "1.50", variables: { n: 2.5 } });
});

describe("in a workbook", () => {
  const styled = (style, value) => ({ attributes: `s="${style}"`, xml: `<v>${value}</v>` });

  test("0, FALSE and a blank are 0, false and empty", async () => {
    const [item] = await casesOf(
      workbook({
        S: [
          ["input", "n", "flag", "blank"],
          ["a", 0, false, null],
        ],
      }),
    );
    expect(item.variables).toEqual({ n: 0, flag: false, blank: "" });
  });

  test("a cell is what the sheet shows", async () => {
    const sum = { attributes: "", xml: "<f>0.1+0.2</f><v>0.30000000000000004</v>" };
    const cells = [4410, styled(STYLE.date, 45292), styled(STYLE.padded, 731), styled(STYLE.percent, 0.07), sum];
    const [item] = await casesOf(workbook({ S: [["input", "day", "code", "share", "sum"], cells] }));
    expect(item).toMatchObject({
      input: "4410",
      variables: { day: "2024-01-01", code: "00731", share: "7%", sum: 0.3 },
    });
  });

  test("a merged cell's value is in each of its rows, but a title or a heading stays one cell", async () => {
    const rows = [
      ["Support tests"],
      ["topic", "input", "expected", "note"],
      ["returns", "a", "30 days", "x"],
      [null, "b", null, null],
      [null, null, null, null],
      [null, "c", "no", null],
      [null, "Heading"],
      ["prices", "d", 4, null],
    ];
    const file = workbook({ S: rows }, { merged: ["C8:D8", "A1:D1", "A3:A5", "C3:C4", "B7:D7"] });
    const cases = await casesOf(file);
    expect(
      cases.map(({ variables, input, expected_output }) => [variables.topic, input, expected_output, variables.note]),
    ).toEqual([
      ["returns", "a", "30 days", "x"],
      ["returns", "b", "30 days", ""],
      ["", "c", "no", ""],
      ["", "Heading", undefined, ""],
      ["prices", "d", "4", "4"],
    ]);
  });

  test("thousands of merged ranges are all found, wherever the unpacked pieces end", async () => {
    const rows = Array.from({ length: 6000 }, (_, n) => [`q${n}`, n % 2 ? null : `a${n}`]);
    const merged = Array.from({ length: 3000 }, (_, n) => `B${2 * n + 2}:B${2 * n + 3}`);
    const cases = await casesOf(workbook({ S: [["input", "expected"], ...rows] }, { merged }));
    expect(cases.map((item) => item.expected_output)).toEqual(rows.map((_, n) => `a${n - (n % 2)}`));
  });

  test("the active sheet is read, unless it is notes beside a sheet of cases", async () => {
    const sheets = { Old: [["input"], ["a"]], New: [["input"], ["b"]], Notes: [["Read me"], ["first"]] };
    expect(await casesOf(workbook(sheets, { activeTab: 1 }))).toMatchObject([{ input: "b" }]);
    expect(await casesOf(workbook(sheets, { activeTab: 2 }))).toMatchObject([{ input: "a" }]);
  });

  test("a sheet can be chosen", async () => {
    const file = workbook({ One: [["input"], ["a"]], Two: [["input"], ["b"]] });
    expect((await importFile(file)).warnings).toEqual([expect.stringContaining('"One" was read')]);
    expect(await casesOf(file, { sheet: "two" })).toMatchObject([{ input: "b" }]);
    await expect(casesOf(file, { sheet: "Three" })).rejects.toThrow('"One", "Two"');
  });
});

test.each([
  ["", "no_cases", "empty"],
  ["version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n", "unsupported_format", "Git LFS"],
  ["input,expected\n", "no_cases", "no cases"],
  ['input,n\na,1\n"b,2\nc,3\n', "unclosed_quote", "Row 3"],
  ['input,n\n"a,1\n"b",2\n', "unclosed_quote", "Row 2"],
  ["input,n\na,1\nb, c,2\n", "unnamed_column", "Row 3, column 3"],
  ["input,Input\na,b\n", "duplicate_column", '"Input"'],
  ["prompt,question\na,b\n", "ambiguous_column", "mapping"],
  ["a,b;c\n1,2;3\n", "ambiguous_delimiter", "delimiter"],
  ['{"input":"a"}\n{"input":"b",}\n', "invalid_json", "Line 2"],
  ['[{"input":"a"},\n{"input":"b"}', "invalid_json", "closing ]"],
  [Buffer.from("input\na", "utf16le"), "undecodable_text", "UTF-16"],
  [Buffer.from([0xd0, 0xcf, 0x11, 0xe0, 0, 0, 0, 0]), "unsupported_format", ".xls"],
  [workbook({ S: [["input"], ["a"]] }).subarray(0, 400), "invalid_workbook", "cut short"],
  [workbook({ S: [["input"], [{ attributes: 't="e"', xml: "<v>#N/A</v>" }]] }), "invalid_cell", "Row 2, column 1"],
])("fault %# is refused with its cause", async (file, code, place) => {
  await expect(casesOf(file)).rejects.toMatchObject({ code, message: expect.stringContaining(place) });
});

test.each([
  ["too_many_columns", () => `${Array.from({ length: 201 }, (_, n) => `c${n}`)}\n${"1,".repeat(200)}1`],
  ["too_many_columns", () => Array.from({ length: 201 }, (_, n) => `{"c${n}":1}`).join("\n")],
  ["case_too_large", () => `input\n${"é".repeat(500_001)}`],
  ["case_too_large", () => `input\n"${"x".repeat(3_000_000)}`],
  ["case_too_large", () => `{"input":"${"x".repeat(7_000_000)}`],
  ["nested_too_deeply", () => `{"input":${"[".repeat(101)}${"]".repeat(101)}}`],
  ["too_many_turns", () => JSON.stringify({ turns: Array(101).fill("a") })],
  ["workbook_too_large", () => Buffer.concat([Buffer.from("PK\x03\x04"), Buffer.alloc(20_000_000)])],
])("past a limit, the refusal is %s", async (code, file) => {
  await expect(casesOf(file())).rejects.toMatchObject({ code, kind: "too_large" });
});

describe("no input throws an uncoded error:", () => {
  const givesCasesOrCodedError = async (file) => {
    const outcome = await casesOf(file).catch((error) => error);
    if (outcome instanceof AppError) return;
    expect(outcome).toBeInstanceOf(Array);
  };

  test("text", async () => {
    const words =
      "input id tags turns critical expected_tools n:number j:json f:file __proto__ cases sep= 1 1e999 é null";
    const unit = fc.constantFrom(...words.split(" "), ...',,;\t\n\n\r""{}[]:\\\' \uFEFF\0');
    await fc.assert(fc.asyncProperty(fc.string({ unit, maxLength: 40 }), givesCasesOrCodedError), {
      seed: 21,
      numRuns: 2000,
    });
  });

  test("a damaged file", async () => {
    const files = [workbook({ Cases: TABLE }), Buffer.from(CLEAN), Buffer.from(JSON.stringify({ cases: RECORDS }))];
    const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 4 });
    const property = fc.asyncProperty(fc.constantFrom(...files), damage, (file, changes) => {
      const damaged = Uint8Array.from(file);
      for (const [at, byte] of changes) damaged[at % damaged.length] = byte;
      return givesCasesOrCodedError(damaged);
    });
    await fc.assert(property, { seed: 22, numRuns: 1500 });
  });
});

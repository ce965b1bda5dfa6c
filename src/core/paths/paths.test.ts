import * as fc from "fast-check";
import { expect, test } from "vitest";
import { AppError } from "../errors.ts";
import { parseExact, textOf } from "../exact-json.ts";
import { readList, readPath } from "../response/reading.ts";
import { parsePath } from "./parse.ts";
import { suggestPaths } from "./suggest.ts";
import { formatPath } from "./syntax.ts";

const BODY = JSON.stringify({
  m: [
    { r: "u", t: "a", n: 1 },
    { r: "b", t: "z", n: 2 },
  ],
  steps: [{ tool: { name: "x" } }, { text: "no tool" }, null, { tool: { name: "y" } }],
  zero: 0,
  no: false,
  empty: "",
  "a.b": "dotted",
  größe: "XL",
});
const read = (path, body = BODY) => readPath({ body, root: parseExact(body) }, parsePath(path));

test.each([
  ["m[-1].t", "z"],
  ["$.m[0].t", "a"],
  ["m.1.t", "z"],
  ["m[5].t", undefined],
  ["m[*].t", ["a", "z"]],
  ["m[:1].t", ["a"]],
  ["m[-1:].t", ["z"]],
  ["m[?(@.r=='b')].t", ["z"]],
  ['m[?@.r != "b"].t', ["a"]],
  ["m[?(@.n<2)].t", ["a"]],
  ["m[?(@.n>1)].t", ["z"]],
  ["m[?(@.n>=1 && @.n<=2)].t", ["a", "z"]],
  ["m[?(@.n=='1')].t", undefined],
  ["steps[?(@.tool.name=='x')]", [{ tool: { name: "x" } }]],
  ["steps[?@.tool].tool.name", ["x", "y"]],
  ["m[0:2:2].t", ["a"]],
  ["m.length", 2],
  ["$..t", ["a", "z"]],
  ["..tool.name", ["x", "y"]],
  ["steps..name", ["x", "y"]],
  ["$..[?(@.r=='b')].t", ["z"]],
  ["$..m[-1].t", ["z"]],
  ["$..zero", [0]],
  ["$..absent", undefined],
  ["$..length", undefined],
  ["m[1,0].t", ["z", "a"]],
  ["m[-1, :1, 7].t", ["z", "a"]],
  ["m[0]['t', \"r\", 'absent']", ["a", "u"]],
  ["['a.b','no']", ["dotted", false]],
  ["m[0].r[0]", undefined],
  ["m[0].r.length", undefined],
  ["zero", 0],
  ["no", false],
  ["empty", ""],
  ["['a.b']", "dotted"],
  ["größe", "XL"],
  ["constructor", undefined],
  ['re:"t":"(\\w)"', "a"],
  ["re:dot\\w+", "dotted"],
  ["re:/DOT(\\w+)/i", "ted"],
  ["re:absent", undefined],
])("%s reads %j", (path, expected) => {
  expect(read(path)).toEqual(expected);
});

test("numbers keep their digits, also in filters", async () => {
  const body = '{"a":[{"id":12345678901234567890,"p":1.50},{"id":12345678901234567891,"p":1e400}]}';
  expect(textOf(read("a[?(@.id==12345678901234567890)]", body))).toBe('[{"id":12345678901234567890,"p":1.50}]');
  const digits = fc.stringMatching(/^-?(?:0|[1-9]\d{0,24})(?:\.\d{1,24})?(?:[eE][+-]?\d{1,3})?$/);
  await fc.assert(
    fc.property(digits, (number) => textOf(read("n", `{"n": ${number}}`)) === number),
    { seed: 5, numRuns: 2000 },
  );
});

test.each(["a.digits", "a.*", "a[?(@)]", "$..digits", "a..*"])("%s does not look inside a number", (path) => {
  expect(read(path, '{"a":1.50}')).toBeUndefined();
});

test("a key is only a key, whatever it means to jsonpath-plus", () => {
  const keys = "$ * ^ ~ @ ; , ' \" ` \\ . .. a,b a;b #1 %@% 0:0 (1) (2) ?(1) @other() __proto__ length".split(" ");
  const inner = Object.fromEntries([...keys, ""].map((key) => [key, `at ${key}`]));
  const body = JSON.stringify({ a: inner });
  for (const key of Object.keys(inner)) {
    const name = JSON.stringify(key);
    expect(read(`a[${name}]`, body)).toBe(`at ${key}`);
    expect(read(`$..[${name}]`, body)).toEqual([`at ${key}`]);
    expect(read(`*[${name},'absent',${name}]`, body)).toEqual([`at ${key}`, `at ${key}`]);
  }
  expect(read("*.*", body)).toEqual(Object.values(inner));
  expect(read("a", body)).toEqual(inner);
});

test.each([
  ["$..sources[*].text", []],
  ["$..[?(@.kind=='tool')]", []],
  ["$..misspelt[*]", undefined],
  ["$..misspelt", undefined],
])("where a list is empty, %s lists %j", (path, expected) => {
  expect(readList({ body: "", root: { a: { sources: [] } } }, parsePath(path))).toEqual(expected);
});

const nested = (inner) => `${'{"a":'.repeat(90)}${inner}${"}".repeat(90)}`;

test.each([
  ["$..a..a..a..a..a..b", nested(`[${"0,".repeat(20_000)}0]`)],
  ["$..a", nested(`"${"x".repeat(200_000)}"`)],
  ["['a','a']".repeat(40), nested(0)],
])("%s is refused where its work or its matches would multiply", (path, body) => {
  expect(() => read(path, body)).toThrow(expect.objectContaining({ code: "path_too_broad" }));
  expect(read("$..b", body)).toBeUndefined();
});

test.each([
  "$..",
  "m...t",
  "m[0,]",
  "m[0,*]",
  "m[?(@..t)]",
  "m[0].t^",
  "m[0].t~",
  "m.length()",
  "m[?(@.t =~ /a/)]",
  "m[(@.length-1)]",
  "m[",
  "m.",
  "m[::-1]",
  "m | t",
  "m[?(@.t='a')]",
])("%s is refused rather than silently empty", (path) =>
  expect(() => parsePath(path)).toThrow(expect.objectContaining({ code: "invalid_path" })),
);

test("no path hangs or throws an error without a code", async () => {
  const token = fc.constantFrom(
    ..."m t $ . .. , [ ] ( ) ? @ * : ' \" \\ == < ! && || -1 0 1e9 re: / null".split(" "),
    " ",
    "[?(@.",
  );
  const paths = [
    ...(await fc.sample(
      fc.array(token, { maxLength: 14 }).map((tokens) => tokens.join("")),
      { seed: 7, numRuns: 5000 },
    )),
    `m[?${"(".repeat(1900)}`,
    `m[?${"!".repeat(1900)}`,
    "a ".repeat(999),
    "a".repeat(2001),
  ];
  for (const path of paths) {
    try {
      read(path);
    } catch (error) {
      expect(error, path).toBeInstanceOf(AppError);
    }
  }
});

test("the path of any value in a tree leads back to it", async () => {
  const keys = fc.array(
    fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom("re:x", "$", "*", "0", "__proto__", 0)),
    { maxLength: 5 },
  );
  await fc.assert(
    fc.property(keys, (way) => {
      const tree = way.reduceRight((inner, key) => (key === 0 ? [inner] : { [key]: inner }), "found");
      expect(read(formatPath(way), JSON.stringify(tree))).toBe("found");
    }),
    { seed: 9, numRuns: 500 },
  );
});

test.each([
  [
    { id: "x", choices: [{ message: { role: "assistant", content: "Hi" }, finish_reason: "stop" }] },
    "actual_output",
    "choices[0].message.content",
  ],
  [
    { candidates: [{ content: { parts: [{ text: "Hi" }] } }], modelVersion: "g" },
    "actual_output",
    "candidates[0].content.parts[0].text",
  ],
  [{ content: [{ type: "text", text: "Hi" }], role: "assistant" }, "actual_output", "content[0].text"],
  [{ question: "Why is it so?", sources: [{ text: "A long passage" }], answer: "No" }, "actual_output", "answer"],
  [{ messages: [{ content: "Question" }, { content: "Reply" }] }, "actual_output", "messages[-1].content"],
  [{ answer: "No", sources: [{ id: "1", text: "A passage" }] }, "retrieval_context", "sources[*].text"],
  [{ steps: [{ tool: { name: "find", args: {} } }] }, "tools_called", "steps[*].tool.name"],
  [{ meta: { tokens: { input_tokens: 1 } } }, "token_usage", "meta.tokens"],
  [{ meta: { model_used: "m" } }, "model", "meta.model_used"],
])("for %j the first suggested %s is %s", (root, field, path) => {
  expect(suggestPaths(root, field)[0]?.path).toBe(path);
});

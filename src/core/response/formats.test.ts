import * as fc from "fast-check";
import { expect, test } from "vitest";
import { answerIn } from "../../testing/mocks/streams.ts";
import { responseMappingSchema } from "../contracts/connector.ts";
import { RESPONSE_FORMATS } from "../contracts/constants.ts";
import { AppError } from "../errors.ts";
import { inspectResponse } from "./inspect.ts";

const inspect = (body, mapping) => inspectResponse(responseMappingSchema.parse(mapping), body);
const json = (value, mapping) => answerIn(JSON.stringify(value), { actual_output: "a", ...mapping });

const SAMPLES = [
  ["json", '{"answer": "Yes: 1"}', "answer"],
  ["sse", "data: Yes:\n\ndata:  1\n\n", "content"],
  ["ndjson", '{"step":1}\r\n\r\n{"answer":"Yes: 1"}', "[-1].answer"],
  ["key_value", "status=ok\r\nfinal answer: Yes: 1\r\n", "final answer"],
  ["yaml", 'result:\n  answer: "Yes: 1"\n', "result.answer"],
  ["text", "Thinking.\nAnswer is Yes: 1\nBye", "re:Answer is\\s*(.+)"],
];

test.each(SAMPLES)(
  "%s is read, and is offered but never chosen when the format is another",
  async (format, body, path) => {
    expect((await answerIn(body, { format, actual_output: path })).actual_output).toBe("Yes: 1");
    expect((await inspect(body, { format })).format_hint).toBeNull();
    const other = format === "json" ? "sse" : "json";
    expect(await inspect(body, { format: other })).toMatchObject({
      format_hint: format,
      error: { code: `response_not_${other}` },
    });
  },
);

test("auto reads JSON or plain text, and points to the format of a stream", async () => {
  expect((await answerIn('{"a": 0}', { actual_output: "a" })).actual_output).toBe("0");
  expect((await answerIn("Just words", { actual_output: "$" })).actual_output).toBe("Just words");
  await expect(answerIn("data: Hi\n\n", { actual_output: "content" })).rejects.toMatchObject({
    code: "no_match",
    message: expect.stringContaining("format to sse"),
  });
});

test.each([
  ["json", '{"id": 12345678901234567890, "price": 1.50}'],
  ["yaml", "id: 12345678901234567890\nprice: 1.50"],
  ["key_value", "id=12345678901234567890\nprice=1.50"],
])("numbers keep their digits in %s", async (format, body) => {
  const answer = await answerIn(body, { format, actual_output: "price", custom: { id: "id" } });
  expect(answer).toMatchObject({ actual_output: "1.50", custom: { id: "12345678901234567890" } });
});

test.each([
  ['{"a": "cut o', "not valid JSON"],
  ["<html>Sign in</html>", "not valid JSON"],
  ["", "is empty"],
])("the body %j has no match, and the message says why", async (body, why) => {
  await expect(answerIn(body, { actual_output: "a" })).rejects.toThrow(why);
});

test("a missing or null answer is an error; an empty one is an answer", async () => {
  for (const body of [{}, { a: null }]) await expect(json(body)).rejects.toMatchObject({ code: "no_match" });
  expect([(await json({ a: "" })).actual_output, (await json({ a: false })).actual_output]).toEqual(["", "false"]);
  await expect(answerIn('{"reply":"Hi"}', {})).rejects.toMatchObject({
    code: "answer_path_missing",
    message: expect.stringContaining("at reply"),
  });
});

test("usage and model are found without paths, and a missing total is the sum", async () => {
  expect(await json({ a: "x", usage: { input_tokens: 2, output_tokens: 3 }, model_used: "m" })).toMatchObject({
    token_usage: { input_tokens: 2, output_tokens: 3, total_tokens: 5 },
    model: "m",
  });
  expect(await json({ a: "x" })).toMatchObject({
    token_usage: null,
    model: null,
    tool_calls: null,
    retrieval_context: null,
  });
});

test("an empty list of passages differs from a path that finds none", async () => {
  const mapping = { retrieval_context: "docs[*].text" };
  expect((await json({ a: "x", docs: [] }, mapping)).retrieval_context).toEqual([]);
  expect((await json({ a: "x" }, mapping)).retrieval_context).toBeNull();
});

test("a path that stops at an object warns, and suggests the text inside", async () => {
  const { warnings } = await inspect('{"reply":{"text":"hi"}}', { actual_output: "reply" });
  expect(warnings).toEqual([expect.stringMatching(/gives an object.*Try reply\.text/)]);
});

const MAPPING = {
  actual_output: "content",
  retrieval_context: "[*]",
  tools_called: "a",
  token_usage: "$",
  custom: { all: "$" },
};

async function expectCoded(body, format) {
  await answerIn(body, { ...MAPPING, format }).catch((error) =>
    expect(error, body.slice(0, 200)).toBeInstanceOf(AppError),
  );
  await inspect(body, { ...MAPPING, format });
}

test.each(RESPONSE_FORMATS)("no body makes %s throw an error without a code", async (format) => {
  const token = fc.constantFrom(
    ...'data:|data: |event: |error|\n|\n\n|\r|{|}|[|]|"|:|: |,|- |&a |*a|!!set |? |a|1e999|null|[DONE]|"choices"|__proto__|=|  '.split(
      "|",
    ),
  );
  const key = fc.constantFrom(
    ..."choices delta content type event message candidates parts error usage tool_calls done name a".split(" "),
  );
  const { tree } = fc.letrec((self) => ({
    tree: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(null, true, 0, "", "message", "text-delta"),
      fc.array(self("tree"), { maxLength: 2 }),
      fc.dictionary(key, self("tree"), { maxKeys: 3 }),
    ),
  }));
  const lines = fc.array(
    tree.map((value) => `${format === "sse" ? "data: " : ""}${JSON.stringify(value)}\n\n`),
    { maxLength: 3 },
  );
  const body = fc.oneof(fc.array(token, { maxLength: 25, size: "max" }), lines).map((pieces) => pieces.join(""));
  await fc.assert(
    fc.asyncProperty(body, (text) => expectCoded(text, format)),
    { seed: 11, numRuns: 600 },
  );
});

test.each(RESPONSE_FORMATS)("deep, wide and self-repeating bodies do not hang %s", async (format) => {
  const aliases = Array.from({ length: 30 }, (_, level) => `k${level + 1}: &k${level + 1} [*k${level}, *k${level}]`);
  const bodies = [
    "[".repeat(20_000) + "]".repeat(20_000),
    `data: ${"[".repeat(500)}${"]".repeat(500)}\n\n`,
    `[${"1,".repeat(5_000)}1]`,
    `[${"1".repeat(200_000)}]`,
    `{"a":"${": ".repeat(1000)}${" ".repeat(200_000)}"}`,
    `k0: &k0 x\n${aliases.join("\n")}`,
    "data: x\n\n".repeat(20_000),
  ];
  for (const body of bodies) await expectCoded(body, format);
});

test("YAML that would fill the memory is refused, while one long text is read", async () => {
  const mapping = { format: "yaml", actual_output: "a" };
  await expect(answerIn("- a: b\n".repeat(100_000), mapping)).rejects.toMatchObject({ code: "response_too_large" });
  expect((await answerIn(`a: |\n${"  word\n".repeat(300_000)}`, mapping)).actual_output).toHaveLength(1_500_000);
});

import { expect, test } from "vitest";
import { parseSourceFile } from "./source-file.ts";

const JSON_FILE = '{\n  "id": "a",\n  "type": "regex"\n}\n';

test.each([
  [`\`\`\`json\n${JSON_FILE}\`\`\`\n`, "a.json:1: This line is a Markdown code fence"],
  [`// The first\n${JSON_FILE}`, "a.json:1: JSON has no comments"],
])("%j is refused with its cause", (text, message) => {
  expect(() => parseSourceFile("a.json", text)).toThrow(message);
});

test("lines that end in a bare CR read as any others", () => {
  expect(parseSourceFile("a.json", JSON_FILE.replaceAll("\n", "\r")).value).toEqual(JSON.parse(JSON_FILE));
});

test("numbers and booleans that stand for text stay as written, and settings stay numbers", () => {
  const suite = `
connector: { headers: [{ name: Version, value: 2.0 }], timeout_seconds: 1.50 }
dataset:
  cases: [{ id: 1.10, expected_output: 3.50, zip: 00731, order: 12345678901234567890, price: 3.50 }, { expected: True }]
evaluators:
  - { threshold: 0.80, config: { values: [4.90, 42], schema: { maximum: 12345678901234567890 } } }`;
  expect(parseSourceFile("suite.yaml", suite).value).toEqual({
    connector: { headers: [{ name: "Version", value: "2.0" }], timeout_seconds: 1.5 },
    dataset: {
      cases: [
        { id: "1.10", expected_output: "3.50", zip: "00731", order: "12345678901234567890", price: 3.5 },
        { expected: "True" },
      ],
    },
    evaluators: [{ threshold: 0.8, config: { values: ["4.90", 42], schema: { maximum: expect.any(Number) } } }],
  });
  expect(parseSourceFile("a.json", '[{"expected": {"answer": 2.50}}]').value).toEqual([
    { expected: { answer: "2.50" } },
  ]);
});

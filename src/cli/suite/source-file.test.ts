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

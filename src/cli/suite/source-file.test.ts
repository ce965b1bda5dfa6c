import { expect, test } from "vitest";
import { parseSourceFile } from "./source-file.ts";

const JSON_FILE = '{\n  "id": "a",\n  "type": "regex"\n}\n';

test.each([
  [`\`\`\`json\n${JSON_FILE}\`\`\`\n`, "a.json:1: This line is a Markdown code fence"],
  [`// The first\n${JSON_FILE}`, "a.json:1: JSON has no comments"],
  [JSON_FILE.replaceAll("\n", "\r"), "a.json:1: Lines end in a bare carriage return"],
])("%j is refused with its cause", (text, message) => {
  expect(() => parseSourceFile("a.json", text)).toThrow(message);
});

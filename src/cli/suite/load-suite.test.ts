import { readdirSync } from "node:fs";
import { join } from "node:path";
import { Validator } from "@cfworker/json-schema";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { expandEnvironment } from "../../core/credentials/environment.ts";
import { AppError } from "../../core/errors.ts";
import { PACKAGE_FILES } from "../../host/package-files.ts";
import { workspace } from "../../testing/cli/cli.ts";
import { evaluatorFileJsonSchema, suiteFileJsonSchema } from "./json-schemas.ts";
import { loadSuite } from "./load-suite.ts";
import { parseSourceFile, readSourceFile } from "./source-file.ts";

const HEAD = "name: bot\ndataset: cases.csv\n";
const VALID = `${HEAD}connector:\n  url: https://bot.example.com\n`;

function load(suite: string | Uint8Array, environment = {}, files = {}) {
  const folder = workspace({ "suite.yaml": suite, "cases.csv": "input\nHi", ...files });
  return loadSuite(join(folder.path, "suite.yaml"), environment);
}

test.each([
  ["a misspelt key", `${VALID}  heders: []`, /suite\.yaml:5: connector: Unknown key "heders"\. Did you mean "headers"/],
  [
    "a wrong value",
    `${VALID}evaluators:\n  - id: a\n    type: regex\n    threshold: 80`,
    /:8: evaluators\[0\]\.threshold/,
  ],
  ["a missing key", "name: bot\n", /:1: dataset: Name the cases/],
  ["an address as the connector", `${HEAD}connector: https://a.example`, /:3: connector: .*under url/],
  ["a tab", `${VALID}\tmethod: GET`, /:5: .*tab/],
  ["a Markdown fence", `\`\`\`yaml\n${VALID}\`\`\``, /:1: .*fence/],
  ["a no-break space", VALID.replace(" ", "\u00a0"), /:1: .*no-break space/],
  ["curly quotes", `${VALID}  body: ‘{“q”: 1}’`, /:5: .*curly quotes/],
  ["a key given twice", `${VALID}name: again`, /:5: .*twice/],
  ["a bare placeholder", `${VALID}  body: {{input}}`, /:5: .*quotes/],
  ["a bare reference", `${VALID}judge: { api_key: \${KEY} }`, /:5: .*quotes/],
  ["an unset variable", `${VALID}  body: "\${NOPE}"`, /:5: connector\.body: .*NOPE is not set/],
  ["a secret in an address", `${HEAD}connector:\n  url: https://a.example/?key=\${KEY}`, /:4: .*only supply the base/],
  ["a password in an address", `${HEAD}connector:\n  url: https://me:\${KEY}@a.example/`, /:4: .*only supply the base/],
  ["a missing evaluator file", `${VALID}evaluators:\n  - checks/a.json`, /:6: evaluators\[0\]: There is no file/],
  ["a missing dataset", VALID.replace("cases.csv", "{ file: other.csv }"), /:2: dataset\.file: There is no file/],
  ["an alias that holds itself", `${VALID}variables: &v { a: *v }`, /suite\.yaml: /],
  ["an empty file", "", /plumbline init/],
  ["UTF-16", Buffer.from(`\ufeff${VALID}`, "utf16le"), /not UTF-8/],
])("%s is named with its place and fix", async (_, suite, message) => {
  await expect(load(suite, { KEY: "k" })).rejects.toThrow(message);
});

test("a suite saved on Windows, with sections commented out, reads as the clean one", async () => {
  const files = { "checks/a.json": { id: "a", type: "exact_match" } };
  const clean = await load(`${VALID}evaluators: [checks/a.json]`, {}, files);
  const saved = await load(
    `\ufeff${VALID}  headers:\n  # - x\ngate:\nevaluators: [checks\\a.json]`.replaceAll("\n", "\r\n"),
    {},
    files,
  );
  expect({ ...saved.content, evaluators: [] }).toEqual({ ...clean.content, evaluators: [] });
  expect(saved.evaluators.map(({ evaluator }) => evaluator)).toEqual([files["checks/a.json"]]);
});

test("the environment supplies hosts, ports and numbers, with fallbacks", async () => {
  const suite = `${HEAD}connector:\n  url: http://\${HOST}:\${PORT:-80}/chat\nconcurrency: \${LANES}`;
  const { content } = await load(suite, { HOST: "bot.example.com", LANES: "3" });
  expect(content).toMatchObject({ connector: { url: "http://bot.example.com:80/chat" }, concurrency: 3 });
});

test("any value in a body becomes a secret, unchanged and unexpanded", async () => {
  const property = fc.property(fc.string({ minLength: 1 }), (value) => {
    const expanded = expandEnvironment({ connector: { body: "a ${V} b" } }, { V: `${value}\${W}$&` });
    expect(expanded).toEqual({
      suite: { connector: { body: "a {{secret.V}} b", secrets: { V: `${value}\${W}$&` } } },
      issues: [],
    });
  });
  await fc.assert(property, { seed: 1 });
});

test("no text makes the reader throw an uncoded error", async () => {
  const piece = fc.constantFrom(
    "a",
    ": ",
    "- ",
    "\n",
    "  ",
    "{",
    "}",
    "[",
    "]",
    '"',
    "&a ",
    "*a",
    "<<",
    "!!",
    "|",
    "---",
    "\\",
  );
  const texts = fc.array(piece, { maxLength: 30 }).map((pieces) => pieces.join(""));
  const property = fc.property(texts, (text) => {
    try {
      expect(parseSourceFile("f", text).describe({ path: "a[0].a", message: "m" })).toMatch(/^f:\d+: /);
    } catch (error) {
      expect(error).toBeInstanceOf(AppError);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 1000, examples: [["[".repeat(50_000)]] });
});

test("the published schemas accept every example and catch a misspelt key", async () => {
  const suites = new Validator(suiteFileJsonSchema(), "7");
  const paths = readdirSync(PACKAGE_FILES.examples, { recursive: true, encoding: "utf8" });
  for (const path of paths.filter((name) => name.endsWith("suite.yaml"))) {
    const { value } = await readSourceFile(join(PACKAGE_FILES.examples, path));
    expect(suites.validate(value).errors, path).toEqual([]);
    expect(suites.validate({ ...(value as object), concurency: 2 }).valid).toBe(false);
  }
  const evaluators = new Validator(evaluatorFileJsonSchema(), "7");
  expect(evaluators.validate({ $schema: "s.json", id: "a", type: "regex" }).valid).toBe(true);
  expect(evaluators.validate({ id: "a", type: "regexp" }).valid).toBe(false);
});

test("what the environment puts in a scorer's request is a secret of that scorer", () => {
  const config = { url: `\${BASE}/\${KEY}`, headers: [{ name: "X-Team", value: `\${KEY}` }] };
  const environment = { BASE: "https://scorer.example.com", KEY: "k" };
  const { suite, issues } = expandEnvironment({ connector: {}, evaluators: [{ type: "http", config }] }, environment);
  expect(suite.connector).toEqual({});
  expect(suite.evaluators[0].config).toMatchObject({ headers: [{ value: "{{secret.KEY}}" }], secrets: { KEY: "k" } });
  expect(issues).toMatchObject([{ path: "evaluators[0].config.url" }]);
});
